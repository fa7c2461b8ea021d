"""A PDF's pages as pictures. A browser's own viewer does not run in a sandboxed frame, and phones often have none."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import BoundedSemaphore
from typing import Any

from asgiref.sync import async_to_sync

from core.processes import child
from previews.sources import Source

SECONDS = 30
LONGEST_ANSWER = 32 * 2**20
_PROGRAM = Path(__file__).with_name("pdf_child.py")
_at_once = BoundedSemaphore(2)


def pages_of(source: Source, path: str) -> dict[str, Any] | None:
    """`{pages: [{image, text}], total}`, or `None` for a PDF that cannot be drawn."""
    with _at_once, source.open(path) as file, NamedTemporaryFile(prefix="mission-control-", suffix=".pdf") as copy:
        shutil.copyfileobj(file, copy)
        copy.flush()
        # `-P` keeps this folder's modules from hiding those of the standard library.
        argv: list[str | Path] = [sys.executable, "-P", _PROGRAM, copy.name]
        ended = async_to_sync(child.run)(argv, seconds=SECONDS, cwd=_PROGRAM.parent, keep=LONGEST_ANSWER)
    return json.loads(ended.stdout) if ended.exit_code == 0 else None
