from contextlib import suppress

from agents.claude.driver import ClaudeDriver
from agents.driver import AgentUnavailable, Driver
from agents.hermes.driver import HermesDriver
from agents.presentation import DEFAULT_AGENT, Presentation
from core.programs import ProgramMissing

DRIVERS: dict[str, Driver] = {driver.agent.slug: driver for driver in (HermesDriver(), ClaudeDriver())}


def driver_of(slug: str) -> Driver:
    """For the agent that a stored record names."""
    if slug not in DRIVERS:
        raise AgentUnavailable(f'This version of Mission Control does not know the agent "{slug}"; upgrade to use it.')
    return DRIVERS[slug]


def installed_agents() -> list[Presentation]:
    found = []
    for driver in DRIVERS.values():
        with suppress(ProgramMissing):
            driver.program.find()
            found.append(driver.agent)
    return found


def first_installed() -> Presentation:
    return next(iter(installed_agents()), DEFAULT_AGENT)
