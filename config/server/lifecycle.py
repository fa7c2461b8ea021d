"""What the server does for its agents and jobs as it starts and stops."""

import asyncio

from django.conf import settings

from agents.drivers import DRIVERS
from agents.health import MONITORS
from chat.graphs.services import BUILDS
from chat.turns.running import TURNS
from core import background, live
from core.processes import family
from inbox.notifications import notifier
from missions.planner.services import PLANNINGS
from missions.store import file_repository
from runs.accepted_checks.sweeping import SWEEPS, sweep_before_verdicts
from runs.actions.following import FOLLOWED, follow_copies
from runs.autopilot import pilot
from runs.engine.recovery import crash_count, repair_folders
from runs.engine.runner import RUNS
from runs.places.kept import kept_copies_expire
from runs.tasks import repeating
from runs.trying.apps import APPS
from runs.trying.commands import COMMANDS
from runs.trying.trials import trials_clear_up

# Turns come first, so that a run's turn ends as interrupted before its run can stop it.
JOBS = (TURNS, PLANNINGS, BUILDS, RUNS, APPS, COMMANDS, FOLLOWED, SWEEPS)
# What acts by itself on each change, for as long as the server runs in admin mode.
WATCHERS = (
    pilot.catch_up,
    repeating.start_those_due,
    notifier.tell,
    repair_folders,
    kept_copies_expire,
    follow_copies,
    trials_clear_up,
    sweep_before_verdicts,
)

_watchers: list[asyncio.Task[None]] = []


async def recover() -> None:
    """Put right what the last server left under way. Call it before serving."""
    await background.in_thread(file_repository().recover)
    await background.in_database(crash_count)
    await _clear_up()


async def warm_up() -> None:
    if settings.ADMIN_MODE:
        for driver in DRIVERS.values():
            driver.start()
        await watchers_start()
        for monitor in MONITORS.values():
            await monitor.current()


async def wind_down() -> None:
    # First, or autopilot would start runs in place of those that the shutdown ends.
    await watchers_stop()
    await asyncio.gather(*(driver.stop() for driver in DRIVERS.values()), *(jobs.cancel_all() for jobs in JOBS))
    # Long enough for followers to be sent their turn's last event.
    await asyncio.sleep(0.05)
    await background.cancel_all()
    await _clear_up()


async def watchers_start() -> None:
    _watchers[:] = [background.spawn(live.after_each_change(look)) for look in WATCHERS]


async def watchers_stop() -> None:
    for watcher in _watchers:
        watcher.cancel()
    await asyncio.gather(*_watchers, return_exceptions=True)


async def _clear_up() -> None:
    await family.end_all()
    for jobs in JOBS:
        await jobs.recover()
