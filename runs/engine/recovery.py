"""Settles what the last server left under way."""

import asyncio
import logging
from uuid import UUID

from django.db.models import F, QuerySet

from core import background
from core.errors import Refusal
from runs import machine
from runs.copies.rewrite import runs_with_a_journal
from runs.landing import changing
from runs.machine import Signal
from runs.models import Run
from runs.places.choice import place_of
from runs.places.space import stray_copies_delete
from runs.records import Record

INTERRUPTED = "The server stopped during this run. Resume it to go on."
COUNTS_TOO = "Whatever you changed in the folder while the server was down is listed among its changes."

logger = logging.getLogger(__name__)


async def recover() -> None:
    for run_id in await asyncio.to_thread(runs_with_a_journal):
        await _settle_files(run_id)
    for run in await background.in_database(list, _at_work()):
        record = Record(run)
        await place_of(run).take_result()
        if run.asked:
            await record.move(Signal.SHELVE, run.reason)
        else:
            await record.move(Signal.INTERRUPT, INTERRUPTED if run.is_in_copy else f"{INTERRUPTED} {COUNTS_TOO}")
    await stray_copies_delete()


def crash_count() -> None:
    """Call it at a start, before `recover`. A server that stopped in good order has left no run at work."""
    _at_work().filter(state=machine.State.RUNNING).update(crashes=F("crashes") + 1)


def _at_work() -> QuerySet[Run]:
    return Run.objects.filter(state__in=machine.LIVE, is_resting=False)


async def _settle_files(run_id: UUID) -> None:
    if run := await background.in_database(Run.objects.filter(pk=run_id).first):
        try:
            await changing.settle(Record(run))
        except Refusal as refusal:
            logger.error('The files of the run of "%s" are half changed. %s', run, refusal.message)
