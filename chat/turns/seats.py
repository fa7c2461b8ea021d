"""Bounds how many agents are at work at once. Use it on the server's loop."""

from collections.abc import Callable
from dataclasses import dataclass

from core.errors import Busy

MOST_AT_ONCE = 8


@dataclass(eq=False)
class Seat:
    """The right to have one agent at work. A chat turn has one, and a run has one for all of its turns."""

    # A holder that only waits leaves its seat to others. It is never refused when it goes on.
    is_in_use: Callable[[], bool]

    def give_up(self) -> None:
        _seats.discard(self)


_seats: set[Seat] = set()


def seat_take(*, is_in_use: Callable[[], bool] = lambda: True, even_if_full: bool = False) -> Seat:
    if not even_if_full and sum(seat.is_in_use() for seat in _seats) >= MOST_AT_ONCE:
        raise Busy(f"{MOST_AT_ONCE} chats and runs are at work already; wait for one, or stop it.")
    _seats.add(seat := Seat(is_in_use))
    return seat
