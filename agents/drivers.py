from agents.claude.driver import ClaudeDriver
from agents.driver import Driver
from agents.hermes.driver import HermesDriver

DRIVERS: dict[str, Driver] = {driver.agent.slug: driver for driver in (HermesDriver(), ClaudeDriver())}
