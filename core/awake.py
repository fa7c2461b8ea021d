"""Keeps the computer from going to sleep for being idle. Closing the lid still puts it to sleep."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A computer that has long been idle could fall asleep in the moment between one piece of work and the next.
LINGER_SECONDS = 5


@contextmanager
def keeping_awake() -> Iterator[None]:
    """It never blocks, and does nothing where the system has no way to do this, as on a server."""
    is_over = threading.Event()
    threading.Thread(target=_hold_until, args=[is_over], name="keeping awake", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def _hold_until(is_over: threading.Event) -> None:
    # Imported here, so that the server's start does not wait for it.
    from wakepy import keep

    with keep.running(on_fail="pass") as mode:
        if mode.active:
            is_over.wait()
            time.sleep(LINGER_SECONDS)
