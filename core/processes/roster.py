"""The state folder's record of what is running for us, which other commands and the next server read."""

import json
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.conf import settings

from core.files import write_private
from core.processes.lineage import Processes


@dataclass(frozen=True)
class Roster:
    keepers: Processes
    members: Processes


def write(name: str, roster: Roster) -> None:
    entry = {"keepers": _describe(roster.keepers), "members": _describe(roster.members)}
    # `doctor` starts children before there is a state folder, and a full disk must not stop a child either.
    with suppress(OSError):
        if settings.STATE_DIR.is_dir():
            write_private(_folder() / name, json.dumps(entry).encode(), sync=False)


def names() -> list[str]:
    with suppress(OSError):
        return [path.name for path in _folder().iterdir()]
    return []


def read(entries: list[str]) -> Roster:
    """The processes of these entries that still exist."""
    roster = Roster(set(), set())
    for name in entries:
        # An entry may have been removed just now, or cut short by a power failure.
        with suppress(OSError, ValueError):
            entry = json.loads((_folder() / name).read_bytes())
            roster.keepers.update(_recognise(entry["keepers"]))
            roster.members.update(_recognise(entry["members"]))
    return roster


def remove(name: str) -> None:
    with suppress(OSError):
        (_folder() / name).unlink()


def _folder() -> Path:
    return settings.STATE_DIR / "processes"


def _describe(processes: Processes) -> dict[int, str]:
    start_times = {}
    for process in processes:
        with suppress(psutil.Error, OSError):
            start_time = _start_time(process)
            if process.is_running():
                start_times[process.pid] = start_time
    return start_times


def _recognise(start_times: dict[str, str]) -> Processes:
    found = set()
    for pid, start_time in start_times.items():
        with suppress(psutil.Error, OSError):
            if _start_time(process := psutil.Process(int(pid))) == start_time:
                found.add(process)
    return found


def _start_time(process: psutil.Process) -> str:
    """What tells a process from a later one with the same pid."""
    if sys.platform != "linux":
        return str(process.create_time())
    # On Linux psutil's start time moves whenever the clock is set, so we count ticks since this boot instead.
    boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    fields_after_name = Path(f"/proc/{process.pid}/stat").read_bytes().rpartition(b")")[2].split()
    return f"{boot}+{int(fields_after_name[19])}"
