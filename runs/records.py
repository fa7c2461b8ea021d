"""Stores a run while it changes on the server's loop."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.db import DatabaseError, transaction
from django.utils import timezone

from agents.events import Ruling
from core import background, live
from core.caller import SERVER, Caller
from core.errors import WriteFailed
from core.signals import announce
from runs import machine
from runs.machine import Move, State
from runs.models import Consent, Run
from runs.signals import run_heard, run_moved

RETRY_SECONDS = 2

_locks: WeakValueDictionary[UUID, asyncio.Lock] = WeakValueDictionary()


def lock_of(run_id: UUID) -> asyncio.Lock:
    """Whoever changes a run holds this, except its runner."""
    return _locks.setdefault(run_id, asyncio.Lock())


class Record:
    """The database's thread never sees the run itself, only a copy of the columns that have changed."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._stored = deepcopy(self._columns())
        # Columns whose write failed. Only the database's thread uses this, so the very next write carries them.
        self._unwritten: dict[str, Any] = {}

    def move(self, move: Move, reason: str = "", *, caller: Caller = SERVER) -> asyncio.Task[None]:
        """The only way in which a stored run changes its state."""
        run = self.run
        run.state = machine.after(run.state, move)
        run.reason = reason
        run.is_resting = move in machine.RESTING
        if move is not Move.POSTPONE:
            run.resume_at = None
        if run.state != State.NEEDS_YOU:
            run.dialogue.asked = []
        return self.store(caller=caller)

    def say(self, doing: str) -> None:
        """Tell the run's page what it is busy with."""
        self.run.reason = doing
        self.store()

    @contextmanager
    def restored_if_not_stored(self) -> Iterator[None]:
        """For a change that must not count unless the database takes it."""
        before = deepcopy(self._columns())
        try:
            yield
        except WriteFailed:
            vars(self.run).update(before)
            raise

    def store(self, *, caller: Caller = SERVER) -> asyncio.Task[None]:
        """Writes reach the database in order, whether or not they are awaited."""
        changed = {
            name: deepcopy(value)
            for name, value in self._columns().items()
            if (name, value) not in self._stored.items()
        }
        self._stored |= changed
        return background.spawn(self._write(changed, caller))

    def announce_heard(self, words: str, ruling: Ruling | None = None) -> None:
        """Sends `run_heard`, after the writes that were asked for before it."""
        heard = {"run": self.frozen(), "words": words, "ruling": ruling}
        background.spawn(background.in_database(announce, run_heard, Run, **heard))

    async def store_eventually(self) -> None:
        """For a run's ending, after which no other write would come to carry it."""
        while True:
            with suppress(WriteFailed):
                return await self.store()
            await asyncio.sleep(RETRY_SECONDS)

    def frozen(self) -> Run:
        """The run as it is now, for another thread to read while this one goes on changing."""
        return Run(**deepcopy(self._columns()))

    async def _write(self, changed: dict[str, Any], caller: Caller) -> None:
        try:
            await background.in_database(self._write_with_earlier, changed, caller)
        except DatabaseError as error:
            raise WriteFailed(f"The run could not be stored ({error}); check the disk, then try again.") from None

    def _write_with_earlier(self, changed: dict[str, Any], caller: Caller) -> None:
        self._unwritten |= changed
        _update(self.run.id, self._unwritten, caller)
        self._unwritten = {}

    def _columns(self) -> dict[str, Any]:
        return {field.attname: getattr(self.run, field.attname) for field in Run._meta.fields}


@transaction.atomic
def run_insert(run: Run) -> None:
    run.conversation.save()
    run.save(force_insert=True)
    Consent.objects.filter(autopilot__mission_id=run.mission_id, goal_id=run.goal_id).update(is_used=True)


def _update(run_id: UUID, changed: dict[str, Any], caller: Caller) -> None:
    Run.objects.filter(pk=run_id).update(**changed, updated_at=timezone.now())
    if "state" in changed:
        announce(run_moved, Run, run=Run.objects.get(pk=run_id), caller=caller)
    # A page counts the time on by itself.
    if changed.keys() - {"seconds"}:
        live.changes.ring()
