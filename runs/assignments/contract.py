"""The completion contract: the lines that may close an agent goal's prompt, one field to a line."""

import re

from agents.presentation import Presentation
from missions.copy_text import NO_TICK_LINE, copy_text
from missions.document import Goal, Mission
from missions.planner.consult import consult
from missions.planner.tasks import unfenced
from missions.plans.extraction import unusable

# The labels that a prompt may use for each field. The first is the one that we send to the agent.
SPELLINGS = {
    "outcome": ("outcome", "goal", "done", "done when"),
    "verify": ("verify", "verification", "verified by", "evidence", "proof"),
    "constraints": ("constraints", "constraint", "preserve", "must not", "do not change"),
    "boundaries": ("boundaries", "boundary", "scope", "allowed", "files"),
    "stop_when": ("stop when", "stop_when", "blocked", "give up when"),
}
LABELS = dict(zip(SPELLINGS, ("Outcome", "Verification", "Constraints", "Boundaries", "Stop when"), strict=True))

_FIELD_BY_WORD = {word: field for field, words in SPELLINGS.items() for word in words}
# These labels are kept in the text, because "must not: delete files" would otherwise read as "delete files".
_PART_OF_THE_TEXT = {"preserve", "must not", "do not change"}
_LINE = re.compile(r"(?:[*-] )?\*{0,2}(?P<word>[A-Za-z][A-Za-z _]{3,13}?)\*{0,2}:\*{0,2}\s*(?P<text>\S.*)")

Contract = dict[str, str]


def split(prompt: str) -> tuple[str, Contract]:
    """The prompt without its contract lines, and what those say."""
    kept: list[str] = []
    contract: Contract = {}
    in_code = False
    for line in prompt.splitlines():
        in_code ^= line.lstrip().startswith(("```", "~~~"))
        match = None if in_code else _LINE.fullmatch(line)
        if match and (field := _FIELD_BY_WORD.get(word := match["word"].lower())):
            text = f"{word} {match['text']}" if word in _PART_OF_THE_TEXT else match["text"]
            contract[field] = "; ".join(filter(None, (contract.get(field), text.strip())))
        else:
            kept.append(line)
    return "\n".join(kept).strip(), contract


def proposed(mission: Mission, goal: Goal, prompt: str | None = None) -> tuple[str, Contract]:
    """What a run of this goal would be given, from `prompt` or else from what Copy gives."""
    text = (prompt or copy_text(mission, goal).text).removeprefix("/goal ").removesuffix(NO_TICK_LINE)
    body, contract = split(text)
    return body, ({"outcome": goal.done_when} if goal.done_when else {}) | contract


def as_lines(contract: Contract) -> list[str]:
    return [f"{words[0]}: {contract[field]}" for field, words in SPELLINGS.items() if contract.get(field)]


async def drafted_by(agent: Presentation, *, goal: Goal, prompt: str) -> Contract:
    def read(reply: str) -> Contract:
        if "outcome" not in (terms := split(unfenced(reply))[1]):
            raise unusable('Give the five lines, each with its label, such as "outcome:".')
        return terms

    return await consult(agent, "runs/prompts/contract_v1.txt", {"goal": goal, "prompt": prompt}, read)
