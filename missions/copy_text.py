"""What Copy puts on the clipboard, for the card, the drawer and REST alike."""

import re
from dataclasses import dataclass

from django.utils import dateformat, timezone

from agents.pasting import inert
from core.redaction import strip_controls
from core.text import units_in
from missions import briefings
from missions.context import context_for
from missions.document import Goal, Mission
from missions.plans.limits import RUBRIC
from missions.work import Work

NO_TICK_LINE = "Leave this goal unticked in Mission Control: only the operator ticks it, after checking the work."

# After "/goal", Hermes or Claude Code reads one of these as a subcommand and not as the goal.
_SUBCOMMAND = re.compile(
    r"(?:draft|wait|unwait|gate|status|show|pause|unpause|resume|continue|clear|stop|done|off|reset|none|cancel)\b",
    re.IGNORECASE,
)
_GOAL_PREFIXES = re.compile(r"(?:[\s\ufeff\u200b]+|/goal\b(?![-/]):?)*", re.IGNORECASE)


@dataclass(frozen=True)
class CopyText:
    text: str
    # How the text differs from what is stored, where the operator would want to know.
    note: str = ""


def copy_text(mission: Mission, goal: Goal) -> CopyText:
    # The text is pasted into terminals, where a control sequence would act.
    stored = strip_controls(goal.full_prompt)
    built_note = "This goal has no stored text, so this one is built from the mission."
    if goal.is_human:
        if not stored:
            return CopyText(strip_controls(_built_briefing(mission, goal)), built_note)
        return CopyText(str(briefings.parse(stored)))
    body = _GOAL_PREFIXES.sub("", stored, count=1)
    if not body:
        return CopyText(as_goal_command(strip_controls(_built_prompt(mission, goal))), built_note)
    note = ""
    if match := _SUBCOMMAND.match(body):
        note = f'Corrected: "Task:" goes first, because an agent would take "{match[0]}" for a subcommand.'
    elif stored != f"/goal {body}":
        note = 'Corrected: the stored prompt did not start with exactly one "/goal ".'
    return CopyText(as_goal_command(body), note)


def copy_text_in_context(mission: Mission, goal: Goal, work: Work) -> CopyText:
    """An agent's prompt gains its deliverables and as much of the context as fits."""
    copy = copy_text(mission, goal)
    if goal.is_human:
        return copy
    parts = [copy.text.removesuffix(NO_TICK_LINE).rstrip(), NO_TICK_LINE]

    def room() -> int:
        return RUBRIC.copy_units - units_in("\n\n".join([*parts, ""]))

    wanted = inert(f"Leave these in the working folder: {', '.join(goal.deliverables)}")
    if goal.deliverables and units_in(wanted) <= room():
        parts.insert(-1, wanted)
    context = context_for(mission, goal, work, room=room(), pasted=True)
    parts.insert(-1, context)
    is_whole = context == context_for(mission, goal, work, pasted=True)
    lack = "" if is_whole else "A copied prompt has no room for all the facts and notes. A run is given more."
    return CopyText("\n\n".join(filter(None, parts)), f"{copy.note} {lack}".strip())


def as_goal_command(body: str) -> str:
    opening = "Task: " if _SUBCOMMAND.match(body) else ""
    return f"/goal {opening}{body.removesuffix(NO_TICK_LINE).rstrip()}\n\n{NO_TICK_LINE}"


def _built_prompt(mission: Mission, goal: Goal) -> str:
    sentences = (
        f'Complete "{goal.title}".',
        _place(mission, goal),
        goal.done_when and f"It is done when: {_sentence(goal.done_when)}",
        "Ask me about any choice that is mine to make.",
        f"Stop after about {RUBRIC.agent_turns} turns, and finish with a one-paragraph summary.",
    )
    return " ".join(filter(None, sentences))


def _built_briefing(mission: Mission, goal: Goal) -> str:
    sections = (
        ("Headline", goal.title),
        ("Why this matters", _place(mission, goal)),
        ("Definition of done", goal.done_when),
        ("Time-box", goal.estimate),
    )
    return "\n".join(f"{label}: {text}" for label, text in sections if text)


def _place(mission: Mission, goal: Goal) -> str:
    position = mission.goals.index(goal) + 1
    deadline = dateformat.format(timezone.localdate(mission.deadline), "j F Y") if mission.deadline else ""
    sentences = (
        f'This is goal {position} of {len(mission.goals)} in the mission "{mission.title}".',
        mission.outcome and f"The mission's outcome is: {_sentence(mission.outcome)}",
        deadline and f"The deadline is {deadline}.",
    )
    return " ".join(filter(None, sentences))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
