"""Whether each agent can work. Pages read the last finding, and never wait for a new one."""

import asyncio
import re
import time
from dataclasses import replace
from pathlib import Path

from asgiref.sync import async_to_sync

from agents.driver import Driver, Health, Readiness
from agents.drivers import DRIVERS, first_installed, installed_agents
from agents.failures import AuthFailed, TurnFailure
from agents.presentation import Presentation
from core import background, live
from core.processes.child import ChildFailed, run
from core.programs import ProgramBroken, ProgramMissing
from core.redaction import redact

FRESH_SECONDS = 30
VERSION_SECONDS = 30
# The very first page waits this long for an agent's first check.
OPENING_SECONDS = 4

_versions: dict[tuple[Path, int], str] = {}


async def examine(driver: Driver) -> Health:
    try:
        program = await asyncio.to_thread(driver.program.find)
        obstacle = await asyncio.to_thread(driver.obstacle)
        return obstacle or await driver.examine(program, await _version(program))
    except (ProgramMissing, ChildFailed) as cause:
        return _cannot_run(driver, cause)


def _cannot_run(driver: Driver, cause: Exception) -> Health:
    state = Readiness.BROKEN if isinstance(cause, ProgramBroken | ChildFailed) else Readiness.NOT_INSTALLED
    problem = redact(f"{driver.agent.name} cannot be started: {cause}", 300).rstrip(".") + "."
    return Health(state, problem, driver.agent.install_command)


async def _version(program: Path) -> str:
    build = (program, (await asyncio.to_thread(program.stat)).st_mtime_ns)
    if build not in _versions:
        finished = await run([program, "--version"], seconds=VERSION_SECONDS)
        if finished.exit_code != 0:
            last_words = (finished.stderr or finished.stdout).strip().rpartition("\n")[2]
            raise ProgramBroken(f"`{program.name} --version` failed ({last_words or 'no answer'})")
        number = re.search(r"\d+\.\d+[\w.]*", finished.stdout)
        _versions[build] = number[0] if number else "unknown"
    return _versions[build]


class Monitor:
    """Call it on the server's loop."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._checking = Health(Readiness.CHECKING, f"{driver.agent.name} is still being checked.")
        self._found = self._checking
        # The settings that what we know is about.
        self._stamp: object = None
        self._stale_at = 0.0
        self._check: asyncio.Task[None] | None = None
        self._login_refused = False

    async def current(self) -> Health:
        try:
            await asyncio.to_thread(self._driver.program.find)
        except ProgramMissing as cause:
            self._stale_at = 0
            return _cannot_run(self._driver, cause)
        await self._notice_new_settings()
        if time.monotonic() >= self._stale_at:
            self._start_check()
        if self._found.ready and self._login_refused:
            problem = "The model provider refused the login for the last message."
            return replace(
                self._found, state=Readiness.LOGGED_OUT, problem=problem, fix=self._driver.agent.login_command
            )
        return self._found

    async def is_found_ready(self) -> bool:
        if (await self.current()).state is Readiness.CHECKING and self._check:
            await asyncio.wait([self._check], timeout=OPENING_SECONDS)
        return (await self.current()).ready

    async def check_again(self) -> None:
        self._login_refused = False
        # A check that is under way may have looked before the operator changed something.
        if self._check:
            await asyncio.wait([self._check])
        await asyncio.shield(self._start_check())
        live.changes.ring()

    async def learn_from(self, failure: TurnFailure | None) -> None:
        """Only a turn shows whether a key is good: the agents' own checks accept any."""
        if isinstance(failure, AuthFailed):
            # The agent may have written to its own settings during the turn, which corrects nothing.
            await self._notice_new_settings()
            self._login_refused = True
        elif failure is None:
            self._forget_problems()

    async def _notice_new_settings(self) -> None:
        stamp = await asyncio.to_thread(self._driver.settings_stamp)
        if stamp != self._stamp:
            self._stamp = stamp
            self._stale_at = 0
            self._forget_problems()

    def _forget_problems(self) -> None:
        self._login_refused = False
        if not self._found.ready:
            self._found = self._checking
            self._stale_at = 0

    def _start_check(self) -> asyncio.Task[None]:
        if self._check is None or self._check.done():
            self._check = background.spawn(self._look())
        return self._check

    async def _look(self) -> None:
        await self._notice_new_settings()
        found = await examine(self._driver)
        # A check may make the agent renew its login. If that counted as a change, each check would start another.
        self._stamp = await asyncio.to_thread(self._driver.settings_stamp)
        before, self._found = self._found, found
        self._stale_at = time.monotonic() + FRESH_SECONDS
        if self._found != before:
            live.changes.ring()


MONITORS = {slug: Monitor(driver) for slug, driver in DRIVERS.items()}


def health_of(agent: Presentation) -> Health:
    """For a view, which runs in a thread."""
    return async_to_sync(MONITORS[agent.slug].current)()


def first_ready() -> Presentation:
    """The agent that the operator's browser opens on, and that a task goes to unless it names one."""
    candidates = installed_agents()
    ready = (agent for agent in candidates if async_to_sync(MONITORS[agent.slug].is_found_ready)())
    return next(ready, candidates[0]) if len(candidates) > 1 else first_installed()
