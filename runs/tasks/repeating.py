"""Starts each repeating task when its time has come. It looks after every change, and otherwise sleeps until then."""

from contextlib import suppress
from datetime import datetime

from django.db.models import Min
from django.utils import timezone

from core import background, live
from core.caller import SERVER
from core.errors import Busy, Refusal
from core.redaction import redact
from missions.errors import StoreUnreadable
from runs.models import Task
from runs.tasks import selectors, services


async def start_those_due() -> datetime | None:
    """Gives the time at which it must look again, even if nothing has changed."""
    now = timezone.now()
    repeating = Task.objects.filter(next_at__isnull=False)
    for task in await background.in_database(list, repeating.order_by("next_at")):
        # With every seat taken or the file broken, it stays due. The end of either is a change.
        with suppress(Busy, StoreUnreadable):
            if await services.has_lost_its_mission(task):
                await _move_on(task, next_at=None, problem="It ended with its mission.")
            elif task.next_at and task.next_at <= now:
                await _take_its_turn(task)
    later = await background.in_database(repeating.filter(next_at__gt=now).aggregate, first=Min("next_at"))
    first: datetime | None = later["first"]
    return first


async def _take_its_turn(task: Task) -> None:
    """However many times have passed, it runs once. The run is stored first, so that a crash cannot lose a time."""
    assert task.repeat
    problem = ""
    if await _has_run_since_due(task):
        is_skipped = False
    elif not (is_skipped := await background.in_database(selectors.has_an_open_run, task)):
        problem = await _start(task)
        is_skipped = bool(problem)
    now = timezone.now()
    await _move_on(task, next_at=task.repeat.first_after(now), skipped_at=now if is_skipped else None, problem=problem)
    if is_skipped:
        await services.log("Skipped", task, SERVER)


async def _has_run_since_due(task: Task) -> bool:
    return await background.in_database(task.runs.filter(created_at__gte=task.next_at).exists)


async def _start(task: Task) -> str:
    """Gives what stood in the way."""
    try:
        await services.require_fit_to_repeat(task)
        await services.task_run(task_id=task.id, caller=SERVER)
    except Busy:
        raise
    except (Refusal, OSError) as failure:
        return redact(str(failure), 1000)
    return ""


async def _move_on(task: Task, **columns: object) -> None:
    """The operator may have paused it meanwhile, and that stands."""
    await background.in_database(Task.objects.filter(pk=task.id, next_at=task.next_at).update, **columns)
    live.changes.ring()
