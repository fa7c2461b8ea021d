"""Reads one Office file or PDF. As a program with limits, it keeps a bad file from the server.

It takes the file's path, and writes a `Reading` beside it. If it cannot, it prints the cause and exits with 3.
"""

import resource
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec

from previews.reading import limits
from previews.reading.model import Reading, Unreadable

UNREADABLE = 3
# Each is imported only when it is needed, since that is most of the time that a small file takes.
READERS = {".docx": "word", ".xlsx": "excel", ".pptx": "slides", ".pdf": "pdf"}
TOO_MUCH = "This file holds too much to be shown here."


def encoded_reading_of(file: Path) -> bytes:
    try:
        reading: Reading = import_module(f"previews.reading.{READERS[file.suffix]}").read(file)
        encoded = msgspec.msgpack.encode(reading)
    except Unreadable:
        raise
    except MemoryError:
        raise Unreadable(TOO_MUCH) from None
    except Exception:
        # The libraries raise whatever they happen to run into.
        raise Unreadable(f"This file is damaged, or is not the {file.suffix} file that its name says.") from None
    if len(reading.parts) > limits.MOST_PARTS:
        raise Unreadable(f"This file has more than {limits.MOST_PARTS} sheets or slides, which is too many to show.")
    if len(encoded) > limits.LONGEST_ANSWER:
        raise Unreadable(TOO_MUCH)
    return encoded


def main(file: Path) -> None:
    warnings.simplefilter("ignore")
    # macOS has no such limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (limits.MEMORY, limits.MEMORY))
    # openpyxl would import it if it is installed, which takes longer than reading most workbooks.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    try:
        file.with_suffix(".read").write_bytes(encoded_reading_of(file))
    except Unreadable as cause:
        sys.stdout.write(str(cause))
        sys.exit(UNREADABLE)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
