"""Each thing that the planner asks of an agent, and how the answer is read."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from django.utils import timezone

from agents.presentation import Presentation
from core import background
from missions import briefings
from missions.document import Actor
from missions.models import Planning
from missions.planner.consult import Progress, consult
from missions.planner.material import MOST_ASKED_FOR, files_asked_for, room_for_asked, view_of_asked
from missions.plans.extraction import plan_extract, unusable
from missions.plans.limits import LIMITS, RUBRIC, Span
from missions.plans.revising import dropped_by, revision_validate
from missions.plans.validation import Plan, plan_validate
from missions.store import file_repository

T = TypeVar("T")

_NUMBERED = re.compile(r"^ ?[#* ]{0,6}\d{1,2}[.)]\**\s+", re.MULTILINE)
_BULLETED = re.compile(r"^[-*•]\s+", re.MULTILINE)
_FENCED = re.compile(r"^```\w*\n(.*)\n```", re.DOTALL | re.MULTILINE)
# Wider than what is asked for: a question too few is no reason to fail.
USABLE_QUESTIONS = Span(2, 12)
# It opens an instruction that is ours, and not the operator's.
FOLLOW_THE_ADVICE = "Follow the review's advice:"


async def questions_for(planning: Planning, progress: Progress) -> list[str]:
    template = "missions/prompts/questions_v1.txt"
    return await _after_reading(
        planning, planning.workspace, template, {"planning": planning}, _read_questions, progress
    )


async def plan_for(planning: Planning, progress: Progress | None = None) -> Plan:
    base = planning.base.plan if planning.base else planning.baseline or {}
    mission = (
        (await background.in_thread(file_repository().read)).mission(planning.revises) if planning.revises else None
    )
    # An agent that revises a plan may drop a field that it has no reason to change. Only an empty one removes it.
    kept = {name: base[name] for name in ("deadline_days", "setup", "measure") if name in base}
    # The facts are the operator's own words, so the agent has no say in them.
    facts = {"facts": _facts_after(planning, base.get("facts", ""))}
    revised = cast(Plan, base)
    dropped = dropped_by(revised, baseline=cast(Plan, planning.baseline), mission=mission) if mission else []

    def read(reply: str) -> Plan:
        plan = kept | plan_extract(reply) | facts
        return (
            revision_validate(plan, of=revised, dropped=dropped, mission=mission) if mission else plan_validate(plan)
        )

    context = {
        "planning": planning,
        "base": base and json.dumps(base, ensure_ascii=False),
        "dropped": dropped and json.dumps(dropped, ensure_ascii=False),
        "mission": mission,
    }
    folder = mission.workspace if mission else planning.workspace
    return await _after_reading(planning, folder, "missions/prompts/plan_v2.txt", context, read, progress)


class _Wanted(NamedTuple):
    paths: list[str]


async def _after_reading(
    planning: Planning,
    folder: str,
    template: str,
    context: dict[str, Any],
    read: Callable[[str], T],
    progress: Progress | None,
) -> T:
    """The agent may first ask, once, for some of the folder's files. They join what the planning has shown it."""

    def read_or_take_a_request(reply: str) -> T | _Wanted:
        paths = files_asked_for(reply)
        return read(reply) if paths is None else _Wanted(paths)

    agent = planning.presentation
    if folder:
        may_ask = {"may_ask_for": MOST_ASKED_FOR, "room_for_asked": f"{room_for_asked(planning.grounding):,}"}
        answer = await consult(agent, template, context | may_ask, read_or_take_a_request, progress)
        if not isinstance(answer, _Wanted):
            return answer
        texts = await view_of_asked(Path(folder), answer.paths, shown_so_far=planning.grounding)
        planning.grounding = f"{planning.grounding}\n\n{texts}".strip()
        await background.in_database(Planning.objects.filter(pk=planning.id).update, grounding=planning.grounding)
    return await consult(agent, template, context, read, progress)


def _facts_after(planning: Planning, facts: str) -> str:
    if planning.instruction.startswith(FOLLOW_THE_ADVICE):
        return facts
    if planning.is_revision:
        label = "What I asked to change in the plan on" if planning.base else "What had changed by"
        news = f"{facts}\n\n{label} {timezone.localdate()}: {planning.instruction}".strip()
        return news if len(news) <= LIMITS.facts else facts
    answered = [f"{question}\n{answer}" for question, answer in planning.exchanges if answer]
    return "\n\n".join([planning.wish, *answered])[: LIMITS.facts]


async def goal_text_for(agent: Presentation, *, plan: Mapping[str, Any], index: int) -> str:
    """The prompt or briefing of one goal, in a plan that may still be half written."""
    goal = plan["mini_goals"][index]
    is_human = goal.get("actor") == Actor.HUMAN

    def read(reply: str) -> str:
        text = unfenced(reply)
        if len(text) > LIMITS.full_prompt:
            raise unusable(f"Shorten it to {LIMITS.full_prompt} characters or fewer.")
        if is_human and not briefings.parse(text).sections:
            raise unusable("Use the briefing's labels, each at the start of a line.")
        if not is_human and not text.startswith("/goal "):
            raise unusable('Start with "/goal ", and put nothing before it.')
        return text

    context = {"plan": plan, "goal": goal, "number": index + 1, "is_human": is_human}
    return await consult(agent, "missions/prompts/goal_text_v1.txt", context, read)


def _read_questions(reply: str) -> list[str]:
    _, *items = (_NUMBERED if _NUMBERED.search(reply) else _BULLETED).split(reply)
    # An item runs on over its further lines. After the last, a blank line starts the agent's closing words.
    items[-1:] = [re.split(r"\n\n(?=\S)", last)[0] for last in items[-1:]]
    questions = [" ".join(item.replace("**", "").split()) for item in items]
    if len(questions) not in USABLE_QUESTIONS:
        raise unusable(f"Ask {RUBRIC.questions} questions, as a numbered list; this had {len(questions)}.")
    return questions


def unfenced(reply: str) -> str:
    """A prompt may hold a code block of its own, but then it does not stand inside one."""
    fenced = None if reply.lstrip().startswith("/goal ") else _FENCED.search(reply)
    return (fenced[1] if fenced else reply).strip()
