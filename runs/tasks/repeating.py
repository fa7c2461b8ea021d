"""Starts each repeating task when its time has come. It looks after every change, and otherwise sleeps until then."""

from contextlib import suppress
from datetime import datetime

from django.db.models import Min
from django.utils import timezone

from core import background
from core.caller import SERVER
from core.errors import Busy, NotFound, Refusal
from core.redaction import redact
from missions.errors import StoreUnreadable
from runs.models import Task
from runs.tasks import selectors, services


async def start_those_due() -> datetime | None:
    """Gives the time at which it must look again, even if nothing has changed."""
    began = timezone.now()
    repeating = Task.objects.filter(next_at__isnull=False)
    for task_id in await background.in_database(list, repeating.order_by("next_at").values_list("id", flat=True)):
        # With every seat taken it stays due, and the freeing of one is a change. It may also have been deleted.
        with suppress(Busy, NotFound):
            async with services.holding(task_id) as task:
                await _look_after(task)
    later = await background.in_database(repeating.filter(next_at__gt=began).aggregate, first=Min("next_at"))
    first: datetime | None = later["first"]
    return first


async def _look_after(task: Task) -> None:
    """However many times have passed, it runs once. The run is stored first, so that a crash cannot lose a time."""
    if not (task.repeat and task.next_at):
        return
    with suppress(NotFound, StoreUnreadable):
        if await services.has_ended_with_its_mission(task):
            await services.note_on(task, next_at=None, problem="It ended with its mission.")
            return
    now = timezone.now()
    outcome = await _take_its_turn(task) if task.next_at <= now else {}
    # Even before its turn this differs, once the computer is in another time zone.
    if (next_at := task.repeat.first_after(now)) != task.next_at:
        await services.note_on(task, next_at=next_at, **outcome)


async def _take_its_turn(task: Task) -> dict[str, object]:
    """Gives what is to be noted on it."""
    has_run: dict[str, object] = {"skipped_at": None, "problem": ""}
    if await background.in_database(task.runs.filter(created_at__gte=task.next_at).exists):
        return has_run
    if await background.in_database(selectors.has_an_open_run, task):
        return await _skip(task, problem="")
    try:
        await services.require_fit_to_repeat(task)
        await services.run_start_for(task, SERVER)
    except Busy:
        raise
    except (Refusal, OSError) as failure:
        return await _skip(task, problem=redact(str(failure), 1000))
    return has_run


async def _skip(task: Task, *, problem: str) -> dict[str, object]:
    await services.log("Skipped", task, SERVER)
    return {"skipped_at": timezone.now(), "problem": problem}
