"""Stores photos, films and archives in a snapshot store as they are. It blocks.

Compressing is most of what a snapshot costs, and gains nothing for these. Without it git still hashes each new file
twice, on one core and with a slow hash, which takes three times as long as writing its objects here.
"""

import hashlib
import os
import zlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

LEAST_BYTES = 2**20

_COMPRESSED = (
    *(".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".heic", ".heif", ".jxl", ".psd"),
    *(".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".raf", ".rw2"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar", ".jar", ".whl", ".apk", ".dmg"),
    *(".pdf", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub", ".woff", ".woff2"),
    *(".parquet", ".npz", ".safetensors", ".gguf", ".onnx"),
)


def is_compressed_already(path: str) -> bool:
    return path.lower().endswith(_COMPRESSED)


def store_ahead_of_git(files: Iterable[Path], *, objects: Path) -> None:
    """git then hashes each itself, and stores any that it does not find, such as one that has changed since."""
    with TemporaryDirectory(dir=objects) as scratch, ThreadPoolExecutor(os.cpu_count()) as workers:
        for number, file in enumerate(files):
            workers.submit(_store, file, Path(scratch, str(number)), objects)


def _store(file: Path, scratch: Path, objects: Path) -> None:
    """As a loose object: a header and the bytes, in zlib's wrapping, under the name of their SHA-1."""
    with suppress(OSError), open(file, "rb", opener=_never_through_a_link) as source:
        size = os.fstat(source.fileno()).st_size
        if size < LEAST_BYTES:
            return
        header = b"blob %d\0" % size
        digest = hashlib.sha1(header, usedforsecurity=False)
        wrapping = zlib.compressobj(level=0)
        with scratch.open("wb") as stored:
            stored.write(wrapping.compress(header))
            for chunk in iter(partial(source.read, LEAST_BYTES), b""):
                digest.update(chunk)
                stored.write(wrapping.compress(chunk))
            stored.write(wrapping.flush())
            stored.flush()
            os.fsync(stored.fileno())
        name = digest.hexdigest()
        if source.tell() == size:
            (objects / name[:2]).mkdir(exist_ok=True)
            scratch.replace(objects / name[:2] / name[2:])


def _never_through_a_link(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)
