"""What the operator's commands and apps owe to their run. Call these on the server's loop."""

import asyncio
from uuid import UUID

from core import background
from runs import selectors
from runs.copies.copy import THROWAWAY, copies_folder, throwaway_copies_delete
from runs.trying.apps import APPS
from runs.trying.commands import COMMANDS


async def trials_make_way(run_id: UUID) -> None:
    """The run is set to work, and its agent and checks need its port."""
    await COMMANDS.cancel(run_id)
    if app := APPS.get(run_id):
        await app.stand_aside()


async def trials_clear_up() -> None:
    """End the commands of runs that are over, and delete their throwaway copies."""
    homes = await asyncio.to_thread(
        lambda: {one.parent for purpose in THROWAWAY for one in copies_folder().glob(f"*/{purpose}")}
    )
    running = COMMANDS.states()
    if not (homes or running):
        return
    open_ids = await background.in_database(set, selectors.open_runs().values_list("id", flat=True))
    for run_id in running.keys() - open_ids:
        await COMMANDS.cancel(run_id)
    for home in homes:
        if home.name not in map(str, {*open_ids, *APPS.states()}):
            await asyncio.to_thread(throwaway_copies_delete, home)
