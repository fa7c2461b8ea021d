"""What a run writes to the database."""

import asyncio

from django.db import transaction

from core import background, live
from runs import machine
from runs.models import Run

INTERRUPTED = "The server stopped during this run. Resume it to go on."


def run_note(run: Run) -> asyncio.Task[None]:
    """Save it and tell the pages. The saves of a run land in order, whether or not they are awaited."""
    run.count_time()
    return background.spawn(background.in_database(_save, run))


@transaction.atomic
def run_insert(run: Run) -> None:
    run.conversation.save()
    run.save(force_insert=True)


def runs_recover() -> None:
    """Mark the runs that a killed server left at work."""
    for run in Run.objects.filter(state__in=machine.LIVE):
        # The time for which no server ran is not the run's.
        worked = run.seconds
        run.move(machine.Signal.INTERRUPT, INTERRUPTED)
        run.seconds = worked
        run.save()


def _save(run: Run) -> None:
    run.save(force_update=True)
    live.changes.ring()
