"""What the server does for its agents as it starts and stops."""

import asyncio

from django.conf import settings

from agents.drivers import DRIVERS
from agents.health import MONITORS
from chat.graphs.services import projects_recover
from chat.turns.records import turns_recover
from chat.turns.running import turns_interrupt
from core import background
from core.processes import family
from missions.planner.services import plannings_recover
from missions.store import file_repository
from runs.records import runs_recover
from runs.services import runs_interrupt


def recover() -> None:
    """Tidy up after a server that was killed. Call it before serving."""
    asyncio.run(family.end_all())
    file_repository().recover()
    turns_recover()
    plannings_recover()
    runs_recover()
    projects_recover()


async def warm_up() -> None:
    if settings.ADMIN_MODE:
        for slug, driver in DRIVERS.items():
            driver.start()
            await MONITORS[slug].current()


async def wind_down() -> None:
    await asyncio.gather(*(driver.stop() for driver in DRIVERS.values()), runs_interrupt(), turns_interrupt())
    # Long enough for followers to be sent their turn's last event.
    await asyncio.sleep(0.05)
    await background.cancel_all()
    await family.end_all()
