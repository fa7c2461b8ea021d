"""Keeps the server's start quick and its memory small.

`begin` comes before Django is set up, and `end` once it listens.
"""

import gc
import sys

# Optional to DRF and Twisted, which load them wherever they are installed. The server has no use for any.
SKIPPED_AT_START = ("psycopg", "psycopg2", "requests", "pygments", "OpenSSL")


def begin() -> None:
    # A module that is None here cannot be imported.
    sys.modules.update(dict.fromkeys(SKIPPED_AT_START))  # type: ignore[arg-type]
    # Importing makes many objects and no garbage.
    gc.disable()


def end() -> None:
    for name in SKIPPED_AT_START:
        if sys.modules.get(name, True) is None:
            del sys.modules[name]
    gc.freeze()
    gc.enable()
