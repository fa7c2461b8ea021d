"""Puts right what a crash left under way."""

import asyncio
import logging
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core import background, live
from core.errors import Refusal
from runs import machine
from runs.copies.rewrite import Rewrite
from runs.landing import changing
from runs.landing.choice import destination_of
from runs.landing.holding import holding
from runs.machine import Move
from runs.models import Run
from runs.places.choice import place_of
from runs.places.origins import reach_of
from runs.places.space import stray_copies_delete
from runs.records import Record, lock_of

INTERRUPTED = "The server stopped during this run. Resume it to go on."
COUNTS_TOO = "Whatever you changed in the folder while the server was down is listed among its changes."
LOOK_AGAIN_AFTER = timedelta(seconds=5)

logger = logging.getLogger(__name__)


async def recover() -> None:
    for problem in await _repair_all():
        logger.error("%s", problem)
    await _repair_branches()
    for run in await background.in_database(list, _at_work()):
        record = Record(run)
        await place_of(run).take_result()
        if run.dialogue.asked:
            await record.move(Move.REST_UNANSWERED, run.reason)
        else:
            await record.move(Move.INTERRUPT, INTERRUPTED if run.is_in_copy else f"{INTERRUPTED} {COUNTS_TOO}")
    await stray_copies_delete()


async def repair_folders() -> datetime | None:
    """Gives the time to look again, while a half changed folder is away: nothing tells us of a disk's return."""
    return timezone.now() + LOOK_AGAIN_AFTER if await _repair_all() else None


def crash_count() -> None:
    """Call it at a start, before `recover`. A server that stopped in good order has left no run at work."""
    for run in _at_work().filter(state=machine.State.RUNNING):
        run.tries.after_crashes += 1
        run.save(update_fields=["tries"])


def _at_work() -> QuerySet[Run]:
    return Run.objects.filter(state__in=machine.LIVE, is_resting=False)


async def _repair_branches() -> None:
    """One that is out of reach now is repaired by the next action on its run."""
    moving = Run.objects.exclude(branch="").exclude(in_git__move_under_way="")
    for run in await background.in_database(list, moving):
        try:
            await destination_of(Record(run)).repair()
        except Refusal as refusal:
            logger.error("%s", refusal.message)


async def _repair_all() -> list[str]:
    """Gives what stood in the way."""
    problems = []
    for found in await asyncio.to_thread(changing.broken_off):
        try:
            await _repair(found)
        except Refusal as refusal:
            problems.append(refusal.message)
        else:
            live.changes.ring()
    return problems


async def _repair(found: Rewrite) -> None:
    async with lock_of(found.run_id):
        run = await background.in_database(Run.objects.filter(pk=found.run_id).first)
        async with holding(reach_of(run).top if run else found.root):
            await (destination_of(Record(run)).repair() if run else changing.repair_without_its_run(found))
