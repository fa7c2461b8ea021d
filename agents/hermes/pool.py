"""Lends gateways to turns. One stays warm, and the others end when they have been idle for a while."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from django.conf import settings

from agents.failures import TurnFailure
from agents.hermes import dialect, home
from agents.hermes.gateway import Equipment, Gateway
from agents.hermes.launch import NoGateway, gateway_command
from agents.hermes.sessions import session_open
from core import background
from core.processes.child import ChildFailed

MOST_IDLE = 3
RETRY_SECONDS = 30
ORDINARY = Equipment()


class Pool:
    def __init__(self) -> None:
        self._idle: dict[Gateway, asyncio.TimerHandle] = {}
        self._warming: asyncio.Task[None] | None = None
        self._keeps_warm = False
        self._failure, self._retry_at = "", 0.0

    def keep_warm(self) -> None:
        self._keeps_warm = True
        self._warm_if_needed()

    async def close(self) -> None:
        self._keeps_warm = False
        await asyncio.gather(*(self._take(gateway).end() for gateway in list(self._idle)))

    @asynccontextmanager
    async def lend(self, equipment: Equipment = ORDINARY, session_id: str = "") -> AsyncIterator[Gateway]:
        if self._warming and equipment == ORDINARY:
            await asyncio.wait([self._warming])
        await self._end_outdated()
        gateway = self._best_idle(equipment, session_id) or await self._start(equipment)
        try:
            yield gateway
        finally:
            await background.uninterrupted(self._take_back(gateway))

    async def _end_outdated(self) -> None:
        """Hermes reads its profile and keys once, so a process from before a change to them is of no use."""
        stamp = await asyncio.to_thread(home.settings_stamp)
        for outdated in [gateway for gateway in self._idle if gateway.is_gone or gateway.settings_stamp != stamp]:
            self._drop(outdated)

    def _best_idle(self, equipment: Equipment, session_id: str) -> Gateway | None:
        fitting = [gateway for gateway in self._idle if gateway.equipment == equipment]
        holders = [gateway for gateway in fitting if gateway.session and gateway.session.stored_id == session_id]
        return self._take((holders or fitting)[0]) if fitting else None

    async def _start(self, equipment: Equipment) -> Gateway:
        if time.monotonic() < self._retry_at:
            raise NoGateway(self._failure)
        gateway = None
        try:
            gateway = await Gateway.start(await gateway_command(), equipment, self._drop)
            # Only half of a turn's limit is used, so that there is still time for the fallback.
            async with asyncio.timeout(settings.START_TIMEOUT / 2):
                while (await gateway.next_event())[0] != "gateway.ready":
                    pass
                await dialect.greet(gateway)
        except BaseException as error:
            if gateway:
                await background.uninterrupted(gateway.end())
            if not isinstance(error, TurnFailure | ChildFailed | TimeoutError):
                raise
            self._hold_off(str(error).rstrip(".") or "the gateway did not answer in time")
            raise NoGateway(self._failure) from None
        return gateway

    def _hold_off(self, failure: str) -> None:
        self._failure, self._retry_at = failure, time.monotonic() + RETRY_SECONDS

    async def _take_back(self, gateway: Gateway) -> None:
        is_the_warm_one = gateway.equipment == ORDINARY and not self._idle_ordinary()
        if self._keeps_warm and not gateway.is_gone and (is_the_warm_one or len(self._idle) < MOST_IDLE):
            gateway.set_in_use(False)
            self._idle[gateway] = asyncio.get_running_loop().call_later(settings.IDLE_TIMEOUT, self._expire, gateway)
        else:
            await gateway.end()
            asyncio.get_running_loop().call_later(1, self._warm_if_needed)

    def _take(self, gateway: Gateway) -> Gateway:
        self._idle.pop(gateway).cancel()
        gateway.set_in_use(True)
        return gateway

    def _expire(self, gateway: Gateway) -> None:
        if self._idle_ordinary() != [gateway]:
            self._drop(gateway)

    def _drop(self, gateway: Gateway) -> None:
        background.spawn(self._take(gateway).end())
        asyncio.get_running_loop().call_later(1, self._warm_if_needed)

    def _idle_ordinary(self) -> list[Gateway]:
        return [gateway for gateway in self._idle if gateway.equipment == ORDINARY]

    def _warm_if_needed(self) -> None:
        if self._keeps_warm and not self._idle_ordinary() and (self._warming is None or self._warming.done()):
            self._warming = background.spawn(self._warm())

    async def _warm(self) -> None:
        with suppress(NoGateway):
            gateway = await self._start(ORDINARY)
            # A gateway's first session is slow to open, so we open one now. Hermes records none that is never used.
            with suppress(TurnFailure, TimeoutError):
                async with asyncio.timeout(settings.START_TIMEOUT / 4):
                    await session_open(gateway, session_id="", workspace=Path.home())
            if gateway.is_gone:
                self._hold_off("the gateway ends as soon as it starts")
            await self._take_back(gateway)
