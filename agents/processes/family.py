"""Finds and ends all that a child process started, and nothing else.

A process group is not enough, because agents start their shells in new sessions. So every child carries a
mark in its environment, which its descendants inherit. The mark also finds them after a crash of the server.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import psutil
from django.conf import settings

MARK = "MISSION_CONTROL_FAMILY"
GRACE_SECONDS = 2

Processes = set[psutil.Process]


class Family:
    def __init__(self) -> None:
        self.mark = f"{_server_mark()}{secrets.token_hex(8)}"
        self._root: psutil.Process | None = None
        self._seen: Processes = set()

    def adopt(self, pid: int) -> None:
        with suppress(psutil.Error):
            self._root = psutil.Process(pid)
            self._seen = {self._root}

    def note_descendants(self) -> None:
        """Remember who is there now, for one that drops its environment and then loses its parent."""
        found = _with_descendants({self._root}) if self._root else set()
        self._seen = set(filter(_is_running, self._seen | found))

    def members(self) -> Processes:
        return _with_descendants(self._seen | _marked(self.mark))


async def end(find: Callable[[], Processes]) -> None:
    """Ask the processes to end, then force them. They are looked for again, as they may have started more."""
    for stop in (psutil.Process.terminate, psutil.Process.kill, psutil.Process.kill):
        if not (processes := await asyncio.to_thread(find)):
            return
        for process in processes:
            # psutil compares start times first, so a pid that was reused is not signalled.
            with suppress(psutil.Error):
                stop(process)
        deadline = time.monotonic() + GRACE_SECONDS
        while any(map(_is_running, processes)) and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def end_all() -> None:
    """End whatever this state folder's servers have started, in this run or one that crashed."""
    seen: Processes = set()

    def find() -> Processes:
        # An agent may have restarted the server, which then carries a mark itself.
        spared = {psutil.Process(), *psutil.Process().parents()}
        seen.update(_with_descendants(_marked(_server_mark()) - spared))
        return set(filter(_is_running, seen - spared))

    await end(find)


def _server_mark() -> str:
    return f"{settings.INSTANCE}-"


def _marked(prefix: str) -> Processes:
    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if (process := psutil.Process(pid)).environ().get(MARK, "").startswith(prefix):
                found.add(process)
    return found


def _with_descendants(processes: Processes) -> Processes:
    found: Processes = set()
    for process in filter(_is_running, processes):
        if process not in found:
            with suppress(psutil.Error):
                found |= {process, *process.children(recursive=True)}
    return set(filter(_is_running, found))


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
