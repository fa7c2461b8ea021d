"""Notices what changes in the operator's folder while an agent works in a copy of it."""

from collections.abc import Sequence
from contextlib import suppress

from core import background
from core.errors import Refusal
from core.redaction import show_controls
from runs import selectors
from runs.copies.reach import is_outside
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, is_mark
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.tracked import Tracked

# An editor writes here for as long as it is open.
_KEPT_BY_EDITORS = frozenset({".obsidian", ".idea", ".vscode", ".vs"})


async def begin_to_watch(place: Tracked, *, since: Snapshot | None = None) -> None:
    """With a branch the operator is meant to go on with other work, and a confined agent cannot reach the folder."""
    if not (place.ids.watched or place.run.branch or place.run.surroundings.confined):
        with suppress(Refusal):
            place.ids.watched = (since or await place.origin.now(place.run.verification.deliverables)).id


async def note_what_changed(place: Tracked) -> None:
    run = place.run
    if not place.ids.watched:
        return
    with suppress(Refusal):
        watched = await place.read(place.ids.watched)
        now = await place.origin.now({*watched.files, *run.verification.deliverables})
        landed = await background.in_database(selectors.landed_since, run)
        changed = await place.store.do(_unexplained, place.store, watched, now, landed)
        run.remarks.changed_meanwhile = sorted({*run.remarks.changed_meanwhile, *changed})[: RUN_LIMITS.files]
    place.ids.watched = ""


def _unexplained(store: SnapshotStore, watched: Snapshot, now: Snapshot, landed: Sequence[Run]) -> list[str]:
    """A file that is as the Accept or the Undo of another run left it is no cause for alarm."""
    changed = {path for path in watched.paths_unlike(now) if not (is_mark(path) or is_outside(path))}
    changed = {path for path in changed if _KEPT_BY_EDITORS.isdisjoint(path.split("/"))}
    for other in landed if changed else ():
        assert other.snapshots
        before = store[other.snapshots.before]
        after = store[other.snapshots.after]
        as_left = before if other.is_undone else after
        changed -= set(before.paths_unlike(after)).difference(as_left.paths_unlike(now))
    return list(map(show_controls, changed))
