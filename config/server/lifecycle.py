"""What the server does for its agents and jobs as it starts and stops."""

import asyncio

from django.conf import settings

from agents.drivers import DRIVERS
from agents.health import MONITORS
from chat.graphs.services import BUILDS
from chat.turns.running import TURNS
from core import background
from core.processes import family
from missions.planner.services import PLANNINGS
from missions.store import file_repository
from runs.runner import RUNS

# Turns come first, so that a run's turn ends as interrupted before its run can stop it.
JOBS = (TURNS, PLANNINGS, BUILDS, RUNS)


async def recover() -> None:
    """Settle what the last server left under way. Call it before serving."""
    await background.in_thread(file_repository().recover)
    await _settle()


async def warm_up() -> None:
    if settings.ADMIN_MODE:
        for slug, driver in DRIVERS.items():
            driver.start()
            await MONITORS[slug].current()


async def wind_down() -> None:
    await asyncio.gather(*(driver.stop() for driver in DRIVERS.values()), *(jobs.cancel_all() for jobs in JOBS))
    # Long enough for followers to be sent their turn's last event.
    await asyncio.sleep(0.05)
    await background.cancel_all()
    await _settle()


async def _settle() -> None:
    await family.end_all()
    for jobs in JOBS:
        await jobs.recover()
