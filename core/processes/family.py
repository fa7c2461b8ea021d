"""Finds and ends all that a child process started, and nothing else.

A family is found from its keeper, by parent and by session. Two more clues serve where the keeper cannot adopt
orphans, or was killed: the members that were seen earlier, and a mark that most inherit in their environment.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
from django.conf import settings

from core.processes import lineage, roster
from core.processes.lineage import Processes as Processes

MARK = "MISSION_CONTROL_FAMILY"
GRACE_SECONDS = 2
KEEPER_SECONDS = 0.1
KEEPER_ATTEMPTS = 10


class Family:
    def __init__(self) -> None:
        self.mark = f"{_server_mark()}{secrets.token_hex(8)}"
        self._known = roster.Roster(keepers=set(), members=set())

    def adopt(self, keeper_pid: int) -> None:
        with suppress(psutil.Error):
            self._remember(roster.Roster(keepers={psutil.Process(keeper_pid)}, members=set()))

    def note_descendants(self) -> None:
        """Remember who is there now, for one that later leaves its session and loses its parent."""
        if (found := _relatives(self._known)) - self._known.members:
            self._remember(roster.Roster(self._known.keepers, found))

    def members(self) -> Processes:
        """The child and its descendants. The keeper is not among them."""
        return _members(self._known, self.mark)

    async def dissolve(self) -> None:
        """End the members, and then the keeper."""
        await _dissolve(self._known, self.mark)
        self.forget()

    def forget(self) -> None:
        roster.remove(self.mark)

    def _remember(self, known: roster.Roster) -> None:
        self._known = known
        roster.write(self.mark, known)


async def end(find: Callable[[], Processes]) -> None:
    """Ask the processes to end, then force them. They are looked for again, as they may have started more."""
    for stop in (psutil.Process.terminate, psutil.Process.kill, psutil.Process.kill):
        if not (processes := await asyncio.to_thread(find)):
            return
        _signal(processes, stop)
        await _gone_within(processes, GRACE_SECONDS)


async def end_all() -> None:
    """End whatever this state folder's servers have started, in this run or one that crashed."""
    entries = roster.names()
    await _dissolve(roster.read(entries), _server_mark())
    for name in entries:
        roster.remove(name)


def includes_this_process() -> bool:
    """Whether a server of this state folder started the calling process, directly or not."""
    return psutil.Process() in _members(roster.read(roster.names()), _server_mark())


async def _dissolve(known: roster.Roster, mark: str) -> None:
    keepers, seen = known.keepers, set(known.members)

    def find() -> Processes:
        # They are remembered, because ending a parent may cut the only link to its children.
        seen.update(_relatives(roster.Roster(keepers, seen)))
        return _members(roster.Roster(keepers, seen), mark)

    await end(find)
    for _ in range(KEEPER_ATTEMPTS):
        _signal(keepers, psutil.Process.terminate)
        if await _gone_within(keepers, KEEPER_SECONDS):
            return
        # A keeper stays while it has a child, so one was born while the process table was being read.
        _signal(await asyncio.to_thread(find), psutil.Process.kill)
    _signal(keepers, psutil.Process.kill)


def _members(known: roster.Roster, mark: str) -> Processes:
    # An environment can be handed to a service, so a mark says nothing about the rest of that process's session.
    marked = lineage.with_variable(MARK, starting=mark)
    relatives = _relatives(known)
    return (relatives | lineage.with_descendants(marked - relatives - known.keepers)) - known.keepers


def _relatives(known: roster.Roster) -> Processes:
    return lineage.with_relatives(known.keepers | known.members) - known.keepers


def _server_mark() -> str:
    return f"{settings.INSTANCE}-"


def _signal(processes: Processes, stop: Callable[[psutil.Process], None]) -> None:
    for process in processes:
        # psutil compares start times first, so a pid that was reused is not signalled.
        with suppress(psutil.Error):
            stop(process)


async def _gone_within(processes: Processes, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while (remaining := lineage.still_running(processes)) and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return not remaining
