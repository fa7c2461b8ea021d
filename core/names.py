from collections.abc import Sequence

from django.utils.text import get_text_list

from core.redaction import show_controls

MOST_NAMED = 5


def some_of(paths: Sequence[str], most: int = MOST_NAMED) -> str:
    """A few names for a sentence, such as "a.md, b.md and 12 more"."""
    named = [show_controls(path) for path in paths[:most]]
    more = [f"{len(paths) - most:,} more"] if len(paths) > most else []
    return str(get_text_list([*named, *more], "and"))
