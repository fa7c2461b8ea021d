"""Fills a run's copy: with a snapshot, with the history, and with those ignored files that it is to have."""

from pathlib import Path

from agents.driver import Driver
from agents.drivers import DRIVERS
from core import background
from runs import selectors
from runs.copies import carried
from runs.copies.copy import Copy
from runs.copies.lacking import Ignored
from runs.copies.redirect import point_links_at_copy
from runs.copies.store import SnapshotStore
from runs.copies.survey import Extent
from runs.copies.trees import Snapshot
from runs.limits import RUN_LIMITS
from runs.places.origins import Origin, reach_of, widest_reach


async def furnish(copy: Copy, snapshot: Snapshot, origin: Origin) -> None:
    """It notes on the run what the copy still lacks."""
    run = origin.run
    # A run of an agent that this version does not know can still be accepted.
    driver = DRIVERS.get(run.agent, Driver)
    chosen = await background.in_database(selectors.groups_brought_from, run.workspace)
    async with origin.on_disk(snapshot) as folder:
        await copy.store.do(copy.create, snapshot, taken_of=folder, branch=run.branch, litter=driver.litter)
    ignored = await copy.store.do(_bring_from_the_folder, copy, snapshot, origin, chosen, driver.rule_files)
    lacking = await copy.store.do(ignored.names_without, chosen)
    run.surroundings.installed = ignored.installed
    run.surroundings.lacking = lacking[: RUN_LIMITS.groups_of_ignored_files]


def bring_one_more(group: str, *, copy: Copy, origin: Origin, snapshot: Snapshot) -> None:
    """It blocks."""
    folder = Path(origin.run.workspace)
    ignored = Ignored(folder, origin.ignored_beside(snapshot), brought_anyway=snapshot.files)
    carried.bring(ignored.files_of([group]), folder=folder, copy=copy.path)


async def ignored_in(folder: Path) -> Ignored:
    """What a copy of it would lack, whichever the agent. It raises `FolderTooLarge`."""
    store = SnapshotStore.of(folder)

    def look() -> Ignored:
        reach = widest_reach(store, folder)
        survey, _ = store.survey_folder(reach, Extent())
        rule_files = [name for driver in DRIVERS.values() for name in driver.rule_files]
        always = carried.always_brought(reach, set(survey.ignored), store, rule_files=rule_files)
        return Ignored(folder, survey.ignored, brought_anyway=[*always, *survey.files])

    return await store.do(look)


def _bring_from_the_folder(
    copy: Copy, snapshot: Snapshot, origin: Origin, chosen: list[str], rule_files: tuple[str, ...]
) -> Ignored:
    reach = reach_of(origin.run)
    point_links_at_copy(snapshot, folder=reach.top, copy=copy.reach)
    paths = origin.ignored_beside(snapshot)
    always = carried.always_brought(reach, paths, copy.store, rule_files=rule_files)
    ignored = Ignored(reach.folder, paths, brought_anyway=[*always, *snapshot.files])
    carried.bring([*always, *ignored.files_of(chosen)], folder=reach.folder, copy=copy.path)
    carried.bring_rules_from_above(rule_files, folder=reach.top, copy=copy.reach.top, top=copy.top)
    return ignored
