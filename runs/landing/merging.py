"""Moves work between a run's copy and the operator's folder. Hold `changing.exclusively` for all of it."""

from dataclasses import dataclass
from typing import Any

from core import background
from core.caller import Caller
from core.errors import NotFound, WrongState
from core.names import some_of
from core.redaction import show_controls
from missions.errors import ConfirmationRequired
from missions.store import file_repository
from runs.assignments.goal import has_changed
from runs.copies.committing import NotCommitted, commit
from runs.copies.rewrite import Clash
from runs.landing import changing
from runs.landing.changing import Outcome
from runs.machine import Signal
from runs.models import Run
from runs.places.choice import place_of
from runs.places.in_copy import InCopy, Merging
from runs.places.tracked import Tracked, Transition
from runs.records import Record
from runs.review.warnings import Caution, unresolved_clash


@dataclass(frozen=True)
class Acceptance:
    """What the operator asked for with Accept."""

    caller: Caller
    commit: bool
    confirmed: bool


async def require_same_goal(run: Run, acceptance: Acceptance) -> None:
    if acceptance.confirmed:
        return
    mission = (await background.in_thread(file_repository().read)).missions.get(run.mission_id)
    if not (goal := mission and mission.find_goal(run.goal_id)):
        raise NotFound('The run\'s goal is gone. Reject the run, or send "confirm": true to take its files anyway.')
    if has_changed(goal, since=run):
        raise ConfirmationRequired('The goal has changed since this run began; send "confirm": true to accept anyway.')


async def merged_cleanly(record: Record, place: InCopy) -> Merging:
    merging = await place.store.do(place.merging)
    record.run.clashes = list(map(show_controls, merging.clashes))
    if merging.clashes:
        await record.store()
        problem = f"Your edits to {some_of(merging.clashes)} clash with the run's; have the agent resolve that."
        raise Clash(problem, merging.clashes)
    return merging


async def catch_up(record: Record, place: InCopy, merging: Merging, caller: Caller) -> None:
    """Bring the folder's changes into the copy. Where they clash, the files get both sides between markers."""
    if not await place.is_there_or_rebuilt():
        raise WrongState("The run's copy is gone; reject the run, and try the goal again.")
    files = await place.store.do(place.catching_up, merging.merged)
    snapshots = place.ids | {"base": merging.folder.id, "result": merging.merged.id}
    columns: dict[str, Any] = {"snapshots": snapshots, "builds_on": list(merging.foundations)}
    if merging.clashes:
        # After a crash the run would be in review again, with the markers in its result.
        code, message = unresolved_clash(merging.clashes)
        columns["warnings"] = [*record.run.warnings, Caution(code=code, message=message)]
    # If the files changed and the base did not, the operator's edits would count as the run's work.
    await background.uninterrupted(changing.rewrite(record, place.path, files, Outcome(columns=columns), caller))


async def accept(record: Record, signal: Signal, acceptance: Acceptance, merging: Merging | None = None) -> None:
    """Without `merging`, the work is in the folder already."""
    place, columns = place_of(record.run), {}
    if isinstance(place, Tracked) and "result" in place.ids:
        before, after = (merging.folder.id, merging.merged.id) if merging else (place.ids["base"], place.ids["result"])
        columns = {"snapshots": place.ids | {"before": before, "after": after}}
    files = Transition(merging.folder, merging.merged) if merging else None
    await changing.land(record, Outcome(signal.name, done=True, columns=columns), acceptance.caller, files)


async def commit_accepted(run: Run) -> None:
    """The work is accepted whatever happens here, so a failure is only a warning."""
    place = place_of(run)
    try:
        if not (isinstance(place, Tracked) and "after" in place.ids):
            raise NotCommitted("This run has no snapshots to tell its files by.")
        ids = place.ids
        await commit(
            place.store, place.folder, before=ids["before"], after=ids["after"], message=run.title or "A goal"
        )
        run.reason = "Its files are committed."
    except NotCommitted as cause:
        run.reason = f"Nothing was committed. {cause}"
        run.warnings = [*run.warnings, Caution(code="not_committed", message=run.reason)]
