"""Mends a reply that broke off.

When a provider drops its stream, Hermes asks the model to go on from there, and joins the pieces. Many models
begin again instead, so that the joined text says things twice.
"""

from functools import reduce
from os.path import commonprefix

# Two texts that share less than this may do so by chance.
SHORTEST_REPEAT = 16
# A model that begins again may choose another word where it broke off. More than that is never dropped.
LONGEST_STUMP = 8
LONGEST_OVERLAP = 2000


def without_repeats(pieces: list[str]) -> str:
    return reduce(_followed_by, pieces)


def _followed_by(earlier: str, later: str) -> str:
    said, going_on = earlier.strip(), later.lstrip()
    if said.startswith(going_on.rstrip()):
        return earlier
    shared = len(commonprefix([said, going_on]))  # noqa: RUF071
    if shared == len(said) or shared >= max(SHORTEST_REPEAT, len(said) - LONGEST_STUMP):
        return going_on
    for length in range(min(len(said), len(going_on), LONGEST_OVERLAP), SHORTEST_REPEAT - 1, -1):
        if said.endswith(going_on[:length]):
            return said + going_on[length:]
    return earlier + later
