"""A mission's goal, as a run's assignment."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from django.db.models import QuerySet
from django.template.loader import render_to_string

from core.caller import Caller
from core.errors import NotFound
from core.redaction import hide_our_tokens, strip_controls
from core.text import digest_of
from missions.context import context_for
from missions.document import Goal, Mission
from missions.errors import ConfirmationRequired
from missions.services.edits import mission_change
from missions.services.missions import goal_tick
from missions.store import file_repository
from runs.assignments.base import Assignment
from runs.assignments.mission_work import work_of
from runs.limits import RUN_LIMITS
from runs.machine import State
from runs.models import Run
from runs.models.parts import Feedback

MOST_REJECTIONS = 3


class GoalAssignment(Assignment):
    def background(self, *, edited: str | None = None) -> str:
        mission = file_repository().read().mission(self.run.mission_id)
        goal = mission.goal(self.run.goal_id)
        work = work_of(mission, also=[foundation["run"] for foundation in self.run.stacking.builds_on])
        context = context_for(mission, goal, work) if edited is None else strip_controls(edited)
        return hide_our_tokens(f"{context}\n\n{feedback_on_earlier_runs(mission, goal)}".strip())

    def remember(
        self, *, checks: Sequence[str] | None, setup: str | None, deliverables: Sequence[str] | None, caller: Caller
    ) -> None:
        def with_these(mission: Mission) -> Mission:
            goal = mission.goal(self.run.goal_id)
            if deliverables is not None:
                goal = replace(goal, deliverables=tuple(deliverables))
            if checks is not None:
                goal = replace(goal, checks=tuple(checks))
            if setup is not None:
                mission = replace(mission, setup=setup)
            return replace(
                mission.with_goal(goal), workspace=self.run.workspace, branch=self.run.branch or mission.branch
            )

        mission_change(
            mission_id=self.run.mission_id,
            change=with_these,
            summary_prefix="Stored a run's folder and checks in",
            caller=caller,
        )

    def require_unchanged(self) -> None:
        if not (found := self._in_the_file()):
            raise NotFound(
                'The run\'s goal is gone. Reject the run, or send "confirm": true to take its files anyway.'
            )
        if has_changed(found[1], since=self.run):
            raise ConfirmationRequired(
                'The goal has changed since this run began; send "confirm": true to accept anyway.'
            )

    def mark(self, *, done: bool, caller: Caller) -> None:
        # A restored backup may lack the goal, and the run must still be able to end.
        with suppress(NotFound):
            goal_tick(mission_id=self.run.mission_id, goal_id=self.run.goal_id, done=done, caller=caller)

    def is_done_by_another_run(self) -> bool:
        run = self.run
        accepted = Run.objects.filter(mission_id=run.mission_id, goal_id=run.goal_id, state=State.ACCEPTED)
        others = accepted.exclude(pk=run.pk)
        return (others if run.stacking.is_a_refresh else others.filter(created_at__gt=run.created_at)).exists()

    def facts(self) -> str:
        if not (found := self._in_the_file()):
            return ""
        mission, goal = found
        notes = [f'On goal {one.num}, "{one.title}": {one.notes}' for one in mission.goals if one.notes]
        said = (mission.facts, *notes, *corrections_of_earlier_runs(mission, goal, but=self.run))
        return hide_our_tokens(strip_controls("\n\n".join(filter(None, said))))

    def goals_before(self) -> list[str]:
        if not (found := self._in_the_file()):
            return []
        mission, goal = found
        return [one.id for one in mission.all_before(goal)]

    def _in_the_file(self) -> tuple[Mission, Goal] | None:
        """A run can outlive its goal."""
        mission = file_repository().read().missions.get(self.run.mission_id)
        goal = mission.find_goal(self.run.goal_id) if mission else None
        return (mission, goal) if mission and goal else None


def version_of(goal: Goal) -> str:
    return digest_of([goal.title, goal.done_when, goal.full_prompt])


def has_changed(goal: Goal, *, since: Run) -> bool:
    """A run from an earlier release has no version, so only the goal's actor can tell."""
    return goal.is_human or since.instructions.goal_version not in ("", version_of(goal))


def feedback_on_earlier_runs(mission: Mission, goal: Goal) -> str:
    """What the operator said to the goal's runs since one was last accepted. It reads the database."""
    oldest_first = _feedback_since_accept(Run.objects.filter(mission_id=mission.id, goal_id=goal.id))
    context = {
        "corrections": _corrections_in(oldest_first),
        "rejections": [feedback.rejection for feedback in oldest_first if feedback.rejection][-MOST_REJECTIONS:],
    }
    return render_to_string("runs/prompts/feedback_v1.txt", context).strip()


def corrections_of_earlier_runs(mission: Mission, goal: Goal, *, but: Run) -> list[str]:
    runs = Run.objects.filter(mission_id=mission.id, goal_id=goal.id).exclude(pk=but.pk)
    return [f"About an earlier try at this goal: {text}" for text in _corrections_in(_feedback_since_accept(runs))]


def _feedback_since_accept(runs: QuerySet[Run]) -> list[Feedback]:
    """The oldest first."""
    newest_first = takewhile(lambda run: run[0] != State.ACCEPTED, runs.values_list("state", "feedback"))
    return [feedback for _, feedback in newest_first][::-1]


def _corrections_in(feedbacks: list[Feedback]) -> list[str]:
    corrections = dict.fromkeys(text for feedback in feedbacks for text in feedback.corrections)
    return list(corrections)[-RUN_LIMITS.corrections :]
