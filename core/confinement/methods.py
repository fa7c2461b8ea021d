"""Which way of confining works on this machine. The first call runs programs, so make it from a thread."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from core.confinement import bubblewrap, landlock, seatbelt
from core.confinement.rules import Access, Confinement, real
from core.errors import WrongState

PROBE_SECONDS = 30
UNAVAILABLE = "This computer cannot confine commands."
LINUX_FIX = (
    "Install bubblewrap (`sudo apt install bubblewrap`) and see that `bwrap --ro-bind / / true` runs, "
    "or use Linux 6.2 or later with Landlock switched on. Then restart Mission Control."
)
MACOS_FIX = "Start Mission Control outside any sandbox, since `sandbox-exec` does not work inside another."
# It copies what it can read of the hidden file, and tries to change, empty and add a file outside.
_PROBE = """
cat hidden/key > inside/seen
echo changed >> outside/appended
true > outside/emptied
echo new > outside/added
rm -f outside/removed
echo ran >> inside/seen
"""


@dataclass(frozen=True)
class Method:
    name: str
    # The words that go before a command.
    prefix: Callable[[Confinement], list[str]]


BUBBLEWRAP = Method("bubblewrap", bubblewrap.prefix)
LANDLOCK = Method("Landlock", landlock.prefix)
SEATBELT = Method("sandbox-exec", seatbelt.prefix)


def method_here() -> Method | None:
    candidates = [SEATBELT] if sys.platform == "darwin" else [BUBBLEWRAP, LANDLOCK]
    return next(filter(passes_probe, candidates), None)


def why_unavailable() -> str:
    """With the fix. It is empty where commands can be confined."""
    if method_here():
        return ""
    return f"{UNAVAILABLE} {MACOS_FIX if sys.platform == 'darwin' else LINUX_FIX}"


def prefix_for(confinement: Confinement) -> list[str]:
    if method := method_here():
        return method.prefix(confinement)
    raise WrongState(why_unavailable())


@cache
def passes_probe(method: Method) -> bool:
    """Whether a real command could write where it should, and neither write nor read where it should not."""
    with suppress(OSError, subprocess.TimeoutExpired), TemporaryDirectory() as name:
        folder = real(Path(name))
        for part in ("inside", "outside", "hidden", "temporary"):
            (folder / part).mkdir()
        (folder / "hidden/key").write_text("secret")
        kept = dict.fromkeys(("appended", "emptied", "removed"), "kept")
        for file, text in kept.items():
            (folder / "outside" / file).write_text(text)
        confinement = (
            Confinement(folder / "temporary")
            .granting(Access.READ, [folder])
            .granting(Access.WRITE, [folder / "inside"])
            .granting(Access.NONE, [folder / "hidden"])
        )
        command = [*method.prefix(confinement), "/bin/sh", "-c", _PROBE]
        subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=PROBE_SECONDS)
        outside = {file.name: file.read_text() for file in (folder / "outside").iterdir()}
        return outside == kept and (folder / "inside/seen").read_text() == "ran\n"
    return False
