"""A task, as a run's assignment."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from core.caller import Caller
from core.redaction import hide_our_tokens, strip_controls
from missions.context import context_for
from missions.document import Mission
from missions.store import file_repository
from runs.assignments.base import Assignment
from runs.assignments.feedback import corrections_of, feedback_on
from runs.assignments.goal import said_about
from runs.assignments.mission_work import work_of
from runs.models import Run, Task
from runs.models.parts import Command


class TaskAssignment(Assignment):
    def background(self, *, edited: str | None = None) -> str:
        about = {"task": self._task(), "today": timezone.localdate()}
        mission = self._mission()
        parts = (
            render_to_string("runs/prompts/task_v1.txt", about).strip(),
            context_for(mission, None, work_of(mission)) if mission else "",
            feedback_on(self._other_runs()),
        )
        return hide_our_tokens("\n\n".join(filter(None, parts)))

    def remember(
        self, *, checks: Sequence[str] | None, setup: str | None, deliverables: Sequence[str] | None, caller: Caller
    ) -> None:
        task = self._task()
        if checks is not None:
            task.verification.checks = list(map(Command, checks))
        if setup is not None:
            task.verification.setup = Command(setup) if setup else None
        if deliverables is not None:
            task.verification.deliverables = list(self.run.verification.deliverables)
        task.save(update_fields=["verification"])

    def require_unchanged(self) -> None:
        """A task cannot be edited."""

    def mark(self, *, done: bool, caller: Caller) -> None:
        """Its runs show whether it is done."""

    def is_done_by_another_run(self) -> bool:
        return False

    def facts(self) -> str:
        mission = self._mission()
        began = f"The work began on {timezone.localtime(self.run.created_at):%A, %d %B %Y}."
        said = (began, *(said_about(mission) if mission else ()), *corrections_of(self._other_runs()))
        return hide_our_tokens(strip_controls("\n\n".join(filter(None, said))))

    def _task(self) -> Task:
        return Task.objects.get(pk=str(self.run.task_id))

    def _mission(self) -> Mission | None:
        """A task without a mission runs even while `missions.json` cannot be read."""
        return file_repository().read().missions.get(self.run.mission_id) if self.run.mission_id else None

    def _other_runs(self) -> QuerySet[Run]:
        return Run.objects.filter(task=self.run.task_id).exclude(pk=self.run.pk)
