"""Picks out of Hermes's stored messages what the operator and the agent really said to each other."""

import re
from collections.abc import Iterator

from agents.hermes.prompts import CONTEXT_END
from agents.hermes.state_db import Row, parts_of

# How the messages open that Hermes writes by itself in the operator's role.
_WRITTEN_BY_HERMES = ("[System:", "[System note:", "[IMPORTANT:", "[ASYNC DELEGATION", "[Continuing toward your")
_SUMMARY = re.compile(
    r"\[PRIOR CONTEXT[^\n]*\n(?P<before>.*?)\[END OF PRIOR CONTEXT.*"
    r"|\[CONTEXT (?:COMPACTION|SUMMARY).*?(?:--- END OF CONTEXT SUMMARY[^\n]*(?P<after>.*)|\Z)",
    re.DOTALL,
)
# Hermes stores `/skill words` as the skill's whole text, with the operator's words after it.
_SKILL_CALL = re.compile(r'\[IMPORTANT: The user has invoked the "/?([^"]+)"')
_SKILL_INSTRUCTION = "The user has provided the following instruction alongside the skill invocation: "
_RUNTIME_NOTE = "\n\n[Runtime note:"
# A compaction writes its summary and its copies in one go.
_SAME_WRITE_SECONDS = 0.1


def text_of(content: str | None) -> str:
    """A message without our hidden context, and without the summary that a compaction has joined to it."""
    text = "\n".join(part.get("text") or "[image]" for part in parts_of(content)) or content or ""
    if summary := _SUMMARY.fullmatch(text):
        text = summary["before"] or summary["after"] or ""
    if skill := _SKILL_CALL.match(text):
        text = f"/{skill[1]} {text.partition(_SKILL_INSTRUCTION)[2].partition(_RUNTIME_NOTE)[0]}"
    return text.split(CONTEXT_END, 1)[-1].strip()


def spoken(rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """Each row that belongs to the conversation, with its text.

    A compaction retires the old rows, then writes a summary and a copy of each message that it keeps. A copy has
    the time of its original, or else that of the summary. Rows that were undone are retired too, but not compacted.
    """
    times_by_words: dict[tuple[str, str], set[float]] = {}
    compactions = [row["timestamp"] or 0 for row in rows if _SUMMARY.match(row["content"] or "")]
    for row in rows:
        at, text = row["timestamp"] or 0, text_of(row["content"])
        if not text or not (row.get("active", 1) or row.get("compacted")) or _is_written_by_hermes(row, text):
            continue
        times = times_by_words.setdefault((row["role"], text), set())
        if not (at in times or (times and any(abs(at - one) < _SAME_WRITE_SECONDS for one in compactions))):
            yield row, text
        times.add(at)


def _is_written_by_hermes(row: Row, text: str) -> bool:
    is_marked = row.get("display_kind") in ("hidden", "failed_turn", "auto_continue", "model_switch")
    return is_marked or (row["role"] == "user" and text.startswith(_WRITTEN_BY_HERMES))
