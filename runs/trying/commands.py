"""Runs one command on a run's result. Call these on the server's loop."""

from uuid import UUID

from cachetools import FIFOCache
from django.conf import settings

from core import background, live
from core.errors import Busy
from core.jobs import Jobs
from runs import selectors
from runs.copies.copy import FOR_COMMANDS
from runs.places.ports import port_for
from runs.records import lock_of
from runs.trying.apps import APPS
from runs.trying.console import Console
from runs.trying.launch import launch_for, require_tryable

COMMANDS: Jobs[Console] = Jobs()
# Each run's last one, for its page to show.
last_commands: FIFOCache[UUID, Console] = FIFOCache(20)


async def command_try(*, run_id: UUID, command: str) -> Console:
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        require_tryable(run)
        if run_id in COMMANDS:
            raise Busy("Your last command is still running; stop it, or wait for it.")
        # If the app is running, the command gets its port, so that it can call it.
        app = APPS.get(run_id)
        free_port = await background.in_database(port_for, run)
        launch = await launch_for(command, run, purpose=FOR_COMMANDS, port=(app.port if app else 0) or free_port)
        console = last_commands[run_id] = Console(command)
        COMMANDS.start(run_id, console.run(launch, seconds=settings.CHECK_TIMEOUT), console)
    await COMMANDS.wait(run_id)
    live.changes.ring()
    return console
