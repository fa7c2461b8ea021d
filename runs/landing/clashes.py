"""Refuses work that clashes with its destination, and says whose changes are on the other side."""

from core import background
from core.names import some_of
from core.redaction import show_controls
from runs import selectors
from runs.copies.rewrite import Clash
from runs.copies.store import SnapshotStore
from runs.models import Run
from runs.models.parts import Remarks
from runs.records import Record


async def require_no_clash(record: Record, store: SnapshotStore, clashes: list[str]) -> None:
    remarks = record.run.remarks
    remarks.clashes = list(map(show_controls, clashes))
    if clashes:
        remarks.clash_with = await _other_side(record.run, store, clashes)
        await record.store()
        clash = f"The run's changes to {some_of(clashes)} clash with {remarks.clash_with}"
        raise Clash(f"{clash}; keep one side, or have the agent resolve that.", clashes)


async def _other_side(run: Run, store: SnapshotStore, clashes: list[str]) -> str:
    unexplained = set(clashes)
    sides = []
    for other in await background.in_database(selectors.landed_since, run):
        theirs = await store.do(_paths_changed_by, other, store)
        if not theirs.isdisjoint(clashes):
            unexplained -= theirs
            sides.append(f'the {"undoing" if other.is_undone else "accepted work"} of "{other.title[:100]}"')
    if unexplained:
        sides.append(f"later commits on {run.branch}" if run.branch else Remarks.clash_with)
    return " and ".join(sides)


def _paths_changed_by(landed: Run, store: SnapshotStore) -> set[str]:
    ids = landed.snapshots
    if not (ids and store.holds(ids.before) and store.holds(ids.after)):
        return set()
    return set(store[ids.before].paths_unlike(store[ids.after]))
