"""Where a plan departs from the rubric. This is advice, and never blocks a commit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone

from core.text import units_in
from missions import briefings
from missions.copy_text import copy_text
from missions.document import Goal, Mission
from missions.plans.limits import RUBRIC, Span

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: counting spaces there says nothing about length.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f]")
_FILE_EXISTS = re.compile(r"""\s*(?:(?:test|\[\[?)\s+-[efsdr]|ls(?:\s+-\w+)*|stat|cat)\s+[^|;&$`]+""")

_ABOUT_COUNTS = frozenset(
    {
        "title_length",
        "outcome_length",
        "goal_title_length",
        "done_when_length",
        "briefing_length",
        "prompt_length",
        "actor_split",
    }
)


@dataclass(frozen=True)
class Advice:
    field: str
    code: str
    message: str

    @property
    def is_about_a_count(self) -> bool:
        """Of words, or of the agent's share. A plan that departs from those can still be a good one."""
        return self.code in _ABOUT_COUNTS


def review(mission: Mission) -> list[Advice]:
    advice = [*_review_frame(mission), *_review_gaps(mission)]
    for index, goal in enumerate(mission.goals):
        path = f"mini_goals.{index}"
        if not goal.done:
            advice += _review_goal(mission, goal, path)
            advice += _review_due(mission, goal, f"{path}.due")
            advice += _review_start(mission, goal, f"{path}.not_before")
    return advice


def _review_frame(mission: Mission) -> Iterator[Advice]:
    yield from _length("title", "title_length", "The title", mission.title, RUBRIC.title_words)
    yield from _length("binary_outcome", "outcome_length", "The outcome", mission.outcome, RUBRIC.outcome_words)
    if mission.deadline_days and mission.deadline_days not in RUBRIC.days:
        message = f"Missions work best in {RUBRIC.days} days: shorter work needs none, and longer work splits."
        yield Advice("deadline_days", "deadline_range", message)
    count = len(mission.goals)
    if count not in RUBRIC.goals:
        yield Advice("mini_goals", "goal_count", f"Aim for {RUBRIC.goals} goals; this plan has {count}.")
    elif 100 * mission.agent_count / count not in RUBRIC.agent_percent:
        message = (
            f"The agent has {mission.agent_count} of the {count} goals; "
            f"as a guide, it has {RUBRIC.agent_percent}% of them."
        )
        yield Advice("mini_goals", "actor_split", message)


def _review_gaps(mission: Mission) -> Iterator[Advice]:
    if not mission.outcome:
        message = "There is no outcome. Name one that is plainly yes or no on the deadline."
        yield Advice("binary_outcome", "missing_outcome", message)
    left = [goal for goal in mission.goals if not goal.done]
    alone = [goal for goal in left if not (goal.is_human or goal.attended)]
    for name, label, consequence, lacking in (
        ("done_when", "done-when", "It is what makes a tick trustworthy.", [one for one in left if not one.done_when]),
        (
            "full_prompt",
            "prompt or briefing",
            "Copy will build a short one from the mission.",
            [one for one in left if not one.full_prompt],
        ),
        (
            "deliverables",
            "deliverable",
            "Name the files that it must leave, and a run is not ready without them.",
            [one for one in alone if not one.deliverables],
        ),
        (
            "checks",
            "check of the work",
            "A good one fails now, and passes only if the work is right.",
            [one for one in alone if all(map(_only_finds_files, one.checks))],
        ),
    ):
        if numbers := [str(goal.num) for goal in lacking]:
            which = f"goal{'s' * (len(numbers) > 1)} {', '.join(numbers)}"
            yield Advice("mini_goals", f"missing_{name}", f"There is no {label} for {which}. {consequence}")


def _only_finds_files(check: str) -> bool:
    return all(map(_FILE_EXISTS.fullmatch, check.split("&&")))


def _review_due(mission: Mission, goal: Goal, field: str) -> Iterator[Advice]:
    if not goal.due:
        return
    if goal.due < timezone.localdate():
        yield Advice(field, "due_passed", "Its due date has passed already.")
    elif mission.deadline and goal.due > timezone.localdate(mission.deadline):
        yield Advice(field, "due_after_deadline", "It is due after the mission's deadline.")
    if later := [one for one in mission.all_before(goal) if not one.done and one.due and one.due > goal.due]:
        yield Advice(field, "due_out_of_order", f"It is due before goal {later[0].num}, which it comes after.")


def _review_start(mission: Mission, goal: Goal, field: str) -> Iterator[Advice]:
    if not goal.not_before:
        return
    if goal.due and goal.not_before > goal.due:
        yield Advice(field, "starts_after_due", "It is due before it may start.")
    elif mission.deadline and goal.not_before > timezone.localdate(mission.deadline):
        yield Advice(field, "starts_after_deadline", "It may not start until after the mission's deadline.")
    followers = (one for one in mission.goals if not one.done and goal in mission.all_before(one))
    if late := [one for one in followers if one.due and one.due < goal.not_before]:
        yield Advice(
            field, "starts_out_of_order", f"Goal {late[0].num} comes after it, and is due before it may start."
        )


def _review_goal(mission: Mission, goal: Goal, path: str) -> Iterator[Advice]:
    yield from _length(f"{path}.title", "goal_title_length", "The title", goal.title, RUBRIC.goal_title_words)
    yield from _length(f"{path}.done_when", "done_when_length", "Done-when", goal.done_when, RUBRIC.done_when_words)
    if any(map(_only_finds_files, goal.checks)):
        message = "A check here shows only that a file exists. Make that file a deliverable instead."
        yield Advice(f"{path}.checks", "existence_check", message)
    field, prompt = f"{path}.full_prompt", goal.full_prompt
    if not prompt:
        return
    if goal.is_human:
        yield from _length(field, "briefing_length", "The briefing", prompt, RUBRIC.briefing_words)
        if missing := briefings.parse(prompt).missing_labels:
            yield Advice(field, "briefing_sections", f"The briefing lacks: {'; '.join(missing)}.")
        return
    yield from _length(field, "prompt_length", "The prompt", prompt, RUBRIC.prompt_words)
    if not prompt.startswith("/goal "):
        yield Advice(field, "goal_prefix", 'The prompt should start with "/goal ". Copy adds it.')
    units = units_in(copy_text(mission, goal).text)
    if units > RUBRIC.copy_units:
        message = (
            f"The copied prompt is {units:,} characters long; "
            f"some Claude Code versions refuse more than {RUBRIC.copy_units:,}."
        )
        yield Advice(field, "copy_too_long", message)


def _length(field: str, code: str, subject: str, text: str, aim: Span | int) -> Iterator[Advice]:
    if not text or len(_UNSPACED.findall(text)) * 5 > len(text):
        return
    words = len(text.split())
    if words not in (aim if isinstance(aim, Span) else Span(0, aim)):
        target = aim if isinstance(aim, Span) else f"{aim} or fewer"
        yield Advice(field, code, f"{subject} has {words} word{'s' * (words != 1)}; aim for {target}.")
