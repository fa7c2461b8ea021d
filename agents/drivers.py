from agents.claude.driver import ClaudeDriver
from agents.driver import AgentUnavailable, Driver
from agents.hermes.driver import HermesDriver

DRIVERS: dict[str, Driver] = {driver.agent.slug: driver for driver in (HermesDriver(), ClaudeDriver())}


def driver_of(slug: str) -> Driver:
    """For the agent that a stored record names."""
    if slug not in DRIVERS:
        raise AgentUnavailable(f'This version of Mission Control does not know the agent "{slug}"; upgrade to use it.')
    return DRIVERS[slug]
