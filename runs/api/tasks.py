from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework import fields
from rest_framework.request import Request

from agents.health import first_ready
from agents.presentation import Presentation
from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import delete, get, post
from core.outputs import Fields, TextOrNull, answer, output, texts
from core.payloads import PageQuery
from runs.api.task_payloads import TaskPayload
from runs.models.task import Every
from runs.tasks import selectors, services

ACTIONS = {"run": services.task_run, "pause": services.task_pause, "resume": services.task_resume}

RepeatOutput = output(
    "Repeat",
    every=fields.ChoiceField(Every.values),
    on=fields.CharField(allow_null=True),
    at=fields.TimeField(format="%H:%M"),
)
TaskOutput = output(
    "Task",
    id=fields.UUIDField(),
    **texts("text", "workspace"),
    missionId=TextOrNull(source="mission_id"),
    repeat=RepeatOutput(allow_null=True),
    nextAt=fields.DateTimeField(source="next_at", allow_null=True),
    skippedAt=fields.DateTimeField(source="skipped_at", allow_null=True),
    problem=TextOrNull(),
    runId=fields.UUIDField(source="run_id", allow_null=True),
)
TaskAnswer = answer("Task", task=TaskOutput(), **texts("url"))


@get("List tasks, newest first", PageQuery, answer("TaskList", tasks=TaskOutput(many=True)))
def task_list(request: Request, limit: int, offset: int) -> Fields:
    return {"tasks": selectors.tasks()[offset : offset + limit]}


@post("Start a task, or have it repeat", TaskPayload, TaskAnswer, status=201, refuses=(503,))
def create(request: Request, agent: Presentation | None, **body: Any) -> Fields:
    creating = services.task_create(**body, agent=agent or first_ready(), caller=caller_of(request))
    return _with_url(async_to_sync(to_the_end)(creating))


@delete("Remove a task with its runs")
def task_delete(request: Request, task_id: UUID) -> None:
    async_to_sync(to_the_end)(services.task_delete(task_id=task_id, caller=caller_of(request)))


def action(name: str) -> Any:
    @post(f"Act on a task: {name}", gives=TaskAnswer, refuses=(503,) if name == "run" else ())
    def act(request: Request, task_id: UUID) -> Fields:
        async_to_sync(to_the_end)(ACTIONS[name](task_id=task_id, caller=caller_of(request)))
        return _with_url(task_id)

    return act


def _with_url(task_id: UUID) -> Fields:
    """The page of its latest run, or else the list of tasks."""
    task = selectors.task(task_id)
    agent = task.presentation
    latest = task.runs.values_list("id", flat=True).first()
    return {"task": task, "url": reverse("run", args=[agent, latest]) if latest else reverse("tasks", args=[agent])}
