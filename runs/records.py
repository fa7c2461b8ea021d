"""Stores a run while it changes on the server's loop."""

import asyncio
from copy import deepcopy
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from core import background, live
from core.caller import SERVER, Caller
from core.signals import announce
from runs import machine
from runs.models import Run
from runs.signals import run_moved


class Record:
    """The database's thread never sees the run itself, only a copy of the columns that have changed."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._stored = deepcopy(self._columns())

    def move(self, signal: machine.Signal, reason: str = "", *, caller: Caller = SERVER) -> asyncio.Task[None]:
        self.run.state, self.run.reason = machine.after(self.run.state, signal), reason
        return self.store(caller=caller)

    def store(self, *, caller: Caller = SERVER) -> asyncio.Task[None]:
        """Writes reach the database in order, whether or not they are awaited."""
        changed = {
            name: deepcopy(value)
            for name, value in self._columns().items()
            if (name, value) not in self._stored.items()
        }
        self._stored |= changed
        return background.spawn(self._write(changed, caller))

    def snapshot(self) -> Run:
        """The run as it is now, for another thread to read while this one goes on changing."""
        return Run(**deepcopy(self._columns()))

    async def _write(self, changed: dict[str, Any], caller: Caller) -> None:
        try:
            await background.in_database(_update, self.run.id, changed, caller)
        except Exception:
            # The next write will carry these columns again.
            self._stored = {name: value for name, value in self._stored.items() if name not in changed}
            raise

    def _columns(self) -> dict[str, Any]:
        return {field.attname: getattr(self.run, field.attname) for field in Run._meta.fields}


@transaction.atomic
def run_insert(run: Run) -> None:
    run.conversation.save()
    run.save(force_insert=True)


def _update(run_id: UUID, changed: dict[str, Any], caller: Caller) -> None:
    Run.objects.filter(pk=run_id).update(**changed, updated_at=timezone.now())
    if "state" in changed:
        announce(run_moved, Run, run=Run.objects.get(pk=run_id), caller=caller)
    # A page counts the time on by itself.
    if changed.keys() - {"seconds"}:
        live.changes.ring()
