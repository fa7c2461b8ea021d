"""Works out how the operator's folder must follow a branch that they have checked out. It blocks."""

from dataclasses import dataclass

from core.names import some_of
from runs.copies.merging import merge
from runs.copies.reach import Reach
from runs.copies.rewrite import Clash
from runs.copies.trees import Transition, is_within
from runs.places.origins import BranchOrigin
from runs.repositories.repository import Repository


@dataclass(frozen=True)
class Following:
    work_tree: Repository
    reach: Reach
    files: Transition


def following(origin: BranchOrigin, branch: Transition) -> Following | None:
    """Their uncommitted work stays, and it refuses if that is in the way."""
    if not (work_tree := origin.branch().checked_out_in()):
        return None
    store = origin.store
    reach = Reach(work_tree.folder, origin.run.in_git.height)
    old, new = branch.old, branch.new
    now = store.of_folder_at_any_size(reach, {*old.files, *new.files})
    # git leaves a submodule's files alone too, until the operator updates it.
    submodules = {*old.notes.submodules, *new.notes.submodules}
    changed = [path for path in old.paths_unlike(new) if not is_within(path, submodules)]
    # An ignored deliverable is not in the folder if that was on another branch at the time.
    never_arrived = [path for path in changed if path in old.notes.beside_the_branch and path not in now.files]
    merged = merge(
        store,
        base=store.changed(old, dict.fromkeys(never_arrived)),
        folder=now,
        run=store.changed(old, {path: new.files.get(path) for path in changed}),
    )
    if in_the_way := sorted({*merged.clashes, *work_tree.staged_since(old.notes.head).intersection(changed)}):
        problem = f"You have {origin.run.branch} checked out in {work_tree.top}, with uncommitted work in"
        raise Clash(f"{problem} {some_of(in_the_way)}; commit it or put it aside, then try again.", in_the_way)
    return Following(work_tree, reach, Transition(now, merged.merged))
