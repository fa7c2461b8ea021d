import time
from collections.abc import Callable

LONGEST_WAIT_SECONDS = 45


def comes_true(condition: Callable[[], object]) -> bool:
    """Service managers return before the server has started or stopped, and send no word when it has."""
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True
