"""Works out from the process table which processes descend from some that are known to be ours."""

import os
from contextlib import suppress

import psutil

Processes = set[psutil.Process]


def with_relatives(known: Processes) -> Processes:
    """Those that still run, with their descendants and whoever shares a session with any of them.

    A process can only inherit its session or begin a new one. So everything in the session of a keeper, or of one of
    its descendants, descends from that keeper, even after the parents in between have ended.
    """
    found: Processes = set()
    while news := with_descendants(known - found) - found:
        found |= news
        known = _in_sessions_of(news)
    return found


def with_descendants(processes: Processes) -> Processes:
    found: Processes = set()
    # Parents usually have the lower pid, and taking them first saves reading the table again for their children.
    for process in sorted(still_running(processes), key=lambda process: process.pid):
        if process not in found:
            with suppress(psutil.Error):
                found |= {process, *process.children(recursive=True)}
    return still_running(found)


def with_variable(name: str, *, starting: str) -> Processes:
    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if (process := psutil.Process(pid)).environ().get(name, "").startswith(starting):
                found.add(process)
    return found


def still_running(processes: Processes) -> Processes:
    return set(filter(_is_running, processes))


def _in_sessions_of(processes: Processes) -> Processes:
    sessions = set(map(_session_of, processes)) - {None}
    found = set()
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if os.getsid(pid) in sessions and _session_of(process := psutil.Process(pid)) in sessions:
                found.add(process)
    return found


def _session_of(process: psutil.Process) -> int | None:
    with suppress(OSError):
        session = os.getsid(process.pid)
        # If it has ended meanwhile, the answer may be about another process with the same pid.
        if _is_running(process):
            return session
    return None


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
