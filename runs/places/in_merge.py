from dataclasses import replace

from core.errors import WrongState
from core.redaction import show_controls
from runs.copies.merging import Merge, merge
from runs.copies.survey import Extent, Others
from runs.copies.trees import Snapshot
from runs.places.in_copy import InCopy
from runs.places.origins import BranchOrigin
from runs.repositories.checkout import Checkout
from runs.review.warnings import Evidence


class InMerge(InCopy):
    """A copy of a branch that begins with another branch merged in. Where the two clash, its files have both sides."""

    origin: BranchOrigin

    async def _first_content(self) -> Snapshot:
        base = await self.read(self.ids.base)
        async with self.origin.checkout() as checkout:
            merged = await self.store.do(self._merged_into, base, checkout)
        self.run.verification.clashed = list(map(show_controls, merged.clashes))
        if merged.clashes:
            # The review can then show what the agent did, apart from all that the other branch brings.
            self.ids.reviewed = merged.merged.id
            self.ids.reviewed_base = base.id
        return await self.store.do(self.store.with_notes, merged.merged, base.notes)

    def _merged_into(self, ours: Snapshot, checkout: Checkout) -> Merge:
        other = self.run.in_git.merges
        assert other
        if not (ancestor := checkout.original.common_ancestor(ours.notes.head, other.id)):
            raise WrongState(f"git finds no commit that {other.label} and {self.run.branch} have in common.")
        extent = Extent(ours.files, Others.NO_LARGE_ONES)
        common = self.origin.check_out(checkout, ancestor, extent, beside={})
        theirs = self.origin.check_out(checkout, other.id, extent, beside={})
        return merge(self.store, base=common, folder=theirs, run=ours)

    def _known_paths(self) -> set[str]:
        return {*super()._known_paths(), *self.store[self.ids.origin].files}

    def _work_even_if_ignored(self) -> set[str]:
        """The other branch may have added a file in spite of the ignore rules."""
        return {*super()._work_even_if_ignored(), *self.store[self.ids.origin].files}

    def _evidence(self, base: Snapshot, result: Snapshot) -> Evidence:
        """What the other branch changed is no cause for a warning."""
        by_the_agent = super()._evidence(self.store[self.ids.origin], result)
        whole = super()._evidence(base, result)
        return replace(by_the_agent, has_changes=whole.has_changes, with_both_sides=whole.with_both_sides)
