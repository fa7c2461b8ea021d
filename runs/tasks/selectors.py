from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from core.caller import Caller
from core.errors import NotFound
from runs.machine import OPEN
from runs.models import Run, Task


def tasks() -> QuerySet[Task]:
    """The newest first. Each has the `run_id` of its latest run, or `None`."""
    latest = Run.objects.filter(task=OuterRef("pk"))[:1]
    return Task.objects.annotate(run_id=Subquery(latest.values("id")))


def tasks_for(caller: Caller) -> QuerySet[Task]:
    return tasks() if caller.sees_private else Task.objects.none()


def task(task_id: UUID) -> Task:
    if found := tasks().filter(pk=task_id).first():
        return found
    raise NotFound("There is no task with that id; /__tasks lists them.")


def has_an_open_run(one: Task) -> bool:
    return one.runs.filter(state__in=OPEN).exists()


def folder_last_used(caller: Caller) -> str:
    """By a task of the operator's that belongs to no mission."""
    return tasks_for(caller).filter(mission_id="").values_list("workspace", flat=True).first() or ""


def rule_scope_of(one: Task) -> str:
    return f"task:{one.id}"
