"""Keeps the server's start quick and its memory small. Call `begin` before Django is set up."""

import gc
import sys

# Optional to DRF and Twisted, which load them wherever they are installed. The server has no use for any.
UNUSED = ("psycopg", "psycopg2", "requests", "pygments", "OpenSSL")


def begin() -> None:
    # A module that is None here cannot be imported.
    sys.modules.update(dict.fromkeys(UNUSED))  # type: ignore[arg-type]
    # Importing makes many objects and no garbage.
    gc.disable()


def end() -> None:
    gc.freeze()
    gc.enable()
