"""Gives a file's reading, and remembers it, since an open page is drawn again at every live update.

Call these on the server's loop.
"""

import asyncio
import csv
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache, TTLCache

from core.processes import child
from core.text import decoded
from previews.kinds import OFFICE, Kind, kind_of, suffix_of
from previews.reading import limits
from previews.reading.child import TOO_MUCH, UNREADABLE
from previews.reading.model import Reading, Unreadable
from previews.reading.plain import reading_of_text
from previews.sources import Source

_LARGEST = {Kind.PDF: limits.LARGEST_PDF, **dict.fromkeys(OFFICE, limits.LARGEST_OFFICE_FILE)}
Key = tuple[str, str]

# By a file's suffix and version, its reading. Encoded, that takes far less room.
_known: LRUCache[Key, bytes] = LRUCache(2 * limits.LONGEST_ANSWER, getsizeof=len)
# The cause of its having none may be that the computer was busy, so it is tried again after some minutes.
_unreadable: TTLCache[Key, str] = TTLCache(1000, ttl=600)
_being_read: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
_at_once = asyncio.Semaphore(2)


def needs_a_process(path: str) -> bool:
    return kind_of(path) in (*OFFICE, Kind.PDF)


async def reading_of(source: Source, path: str) -> Reading:
    """It raises `Unreadable`, and `NotFound` for a file that the source lacks."""
    key = suffix_of(path), await asyncio.to_thread(source.version, path)
    async with _being_read.setdefault(key, asyncio.Lock()):
        if (found := _known.get(key) or _unreadable.get(key)) is None:
            found = await _read(source, path)
            if isinstance(found, str):
                _unreadable[key] = found
            else:
                _known[key] = found
    if isinstance(found, str):
        raise Unreadable(found)
    return await asyncio.to_thread(msgspec.msgpack.decode, found, type=Reading)


async def _read(source: Source, path: str) -> bytes | str:
    largest = _LARGEST.get(kind_of(path), limits.LARGEST_COMPARED_TEXT)
    if await asyncio.to_thread(source.size, path) > largest:
        return f"This file is over {largest // 2**20} MiB, which is too large to read here."
    async with _at_once:
        return await (
            _in_a_process(source, path) if needs_a_process(path) else asyncio.to_thread(_plain, source, path)
        )


def _plain(source: Source, path: str) -> bytes | str:
    with source.open(path) as file:
        text = decoded(file.read())
    if text is None:
        return "This file is not text."
    try:
        encoded = msgspec.msgpack.encode(reading_of_text(text, path))
    except Unreadable as cause:
        return str(cause)
    except csv.Error as error:
        return f"This file cannot be read as a table ({error})."
    return encoded if len(encoded) <= limits.LONGEST_ANSWER else TOO_MUCH


async def _in_a_process(source: Source, path: str) -> bytes | str:
    with TemporaryDirectory(prefix="mission-control-") as folder:
        file = Path(folder, f"file{suffix_of(path)}")
        await asyncio.to_thread(_copy, source, path, file)
        argv: list[str | Path] = [sys.executable, "-m", "previews.reading.child", file]
        ended = await child.run(argv, seconds=limits.SECONDS, cwd=Path(__file__).parents[2])
        if ended.exit_code == 0:
            return await asyncio.to_thread(file.with_suffix(".read").read_bytes)
    if ended.exit_code is None:
        return f"This file was still not read after {limits.SECONDS} seconds, so it cannot be shown here."
    return ended.stdout if ended.exit_code == UNREADABLE else TOO_MUCH


def _copy(source: Source, path: str, target: Path) -> None:
    with source.open(path) as file, target.open("wb") as copy:
        shutil.copyfileobj(file, copy)
