"""A mission's goal, as a run's assignment."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db.models import QuerySet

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
from runs.assignments.feedback import corrections_of, feedback_on
from runs.assignments.mission_work import work_of
from runs.machine import State
from runs.models import Run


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
        said = (*said_about(mission), *corrections_of(_runs_of(mission, goal).exclude(pk=self.run.pk)))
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


def said_about(mission: Mission) -> list[str]:
    return [mission.facts, *(f'On goal {one.num}, "{one.title}": {one.notes}' for one in mission.goals if one.notes)]


def version_of(goal: Goal) -> str:
    return digest_of([goal.title, goal.done_when, goal.full_prompt])


def has_changed(goal: Goal, *, since: Run) -> bool:
    """A run from an earlier release has no version, so only the goal's actor can tell."""
    return goal.is_human or since.instructions.goal_version not in ("", version_of(goal))


def feedback_on_earlier_runs(mission: Mission, goal: Goal) -> str:
    return feedback_on(_runs_of(mission, goal))


def _runs_of(mission: Mission, goal: Goal) -> QuerySet[Run]:
    return Run.objects.filter(mission_id=mission.id, goal_id=goal.id)
