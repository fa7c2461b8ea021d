"""Confines with Linux's Landlock, which needs no program and no namespace. `landlock_child.py` applies the rules."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.confinement.devices import graphics_cards, ordinary_devices
from core.confinement.rules import SHARED_TEMPORARY, Access, Confinement, Rule
from core.text import digest_of

CHILD = Path(__file__).with_name("landlock_child.py")
ROOT = Path("/")
# Programs make sockets in their temporary folder, and the whole path of a socket can have 107 bytes at most.
LONGEST_TEMPORARY = 55


def prefix(confinement: Confinement) -> list[str]:
    devices = [Rule(device, Access.WRITE) for device in (*ordinary_devices(), *graphics_cards())]
    rules = [Rule(ROOT, Access.READ), *devices, *confinement.rules_in_force()]
    return [*_launcher(rules), "/usr/bin/env", f"TMPDIR={_short_way_to(confinement.temporary)}"]


def withholding(rules: Iterable[Rule]) -> list[str]:
    """For a command of a process that is confined already. It loses only what these rules withhold."""
    return _launcher([Rule(ROOT, Access.WRITE), *rules])


def _short_way_to(temporary: Path) -> Path:
    if len(bytes(temporary)) <= LONGEST_TEMPORARY:
        return temporary
    link = SHARED_TEMPORARY / f"mission-control-{digest_of(str(temporary))}"
    with suppress(OSError):
        link.symlink_to(temporary)
    # Another user of this machine could have made that name first.
    with suppress(OSError):
        if link.readlink() == temporary and link.lstat().st_uid == os.geteuid():
            return link
    return temporary


def _launcher(rules: list[Rule]) -> list[str]:
    return [sys.executable, "-I", "-S", str(CHILD), *(f"{rule.access.value}{rule.path}" for rule in rules), "--"]
