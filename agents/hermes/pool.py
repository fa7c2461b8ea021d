"""Lends gateways to turns. One stays warm, and the others end when they have been idle for a while."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from django.conf import settings

from agents.failures import TurnFailure
from agents.hermes import dialect, home
from agents.hermes.equipment import ORDINARY, Equipment
from agents.hermes.gateway import Gateway
from agents.hermes.launch import GatewayTooSlow, NoGateway, gateway_command
from agents.hermes.sessions import session_open
from core import background
from core.processes.child import ChildFailed

MOST_IDLE = 3
RETRY_SECONDS = 30


class Pool:
    def __init__(self) -> None:
        self._idle: dict[Gateway, asyncio.TimerHandle] = {}
        self._warming: dict[Equipment, asyncio.Task[None]] = {}
        self._keeps_warm = False
        self._failure, self._retry_at = NoGateway(), 0.0

    def keep_warm(self) -> None:
        self._keeps_warm = True
        self._warm_if_needed()

    async def close(self) -> None:
        self._keeps_warm = False
        await asyncio.gather(*(self._take(gateway).end() for gateway in list(self._idle)))

    @asynccontextmanager
    async def lend(self, equipment: Equipment = ORDINARY, session_id: str = "") -> AsyncIterator[Gateway]:
        if warming := self._warming.get(equipment):
            await asyncio.wait([warming])
        await self._end_outdated()
        gateway = self._best_idle(equipment, session_id) or await self._start(equipment)
        try:
            yield gateway
        finally:
            await background.uninterrupted(self._take_back(gateway))

    @asynccontextmanager
    async def standing_by(self, equipment: Equipment) -> AsyncIterator[None]:
        """Starts a gateway that only one run can use, and ends it when that run has no more use for it."""
        warming = self._start_warming(equipment)
        try:
            yield
        finally:
            warming.cancel()
            await background.uninterrupted(self._dismiss(equipment, warming))

    async def _dismiss(self, equipment: Equipment, warming: asyncio.Task[None]) -> None:
        await asyncio.wait([warming])
        await asyncio.gather(*[self._take(one).end() for one in list(self._idle) if one.equipment == equipment])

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
        # Holding off spares each chat the wait before its fallback. A run has no fallback, and its own waits.
        if equipment == ORDINARY and time.monotonic() < self._retry_at:
            raise self._failure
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
            if isinstance(error, TimeoutError):
                raise self._hold_off(GatewayTooSlow(), equipment) from None
            if isinstance(error, TurnFailure | ChildFailed):
                raise self._hold_off(NoGateway(str(error).rstrip(".")), equipment) from None
            raise
        return gateway

    def _hold_off(self, failure: NoGateway, equipment: Equipment) -> NoGateway:
        if equipment == ORDINARY:
            self._failure, self._retry_at = failure, time.monotonic() + RETRY_SECONDS
        return failure

    async def _take_back(self, gateway: Gateway) -> None:
        is_the_warm_one = gateway.equipment == ORDINARY and not self._idle_ordinary()
        is_awaited = gateway.equipment in self._warming
        has_room = is_the_warm_one or is_awaited or len(self._idle) < MOST_IDLE
        if self._keeps_warm and not gateway.is_gone and has_room:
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
        if self._keeps_warm and not self._idle_ordinary() and ORDINARY not in self._warming:
            self._start_warming(ORDINARY)

    def _start_warming(self, equipment: Equipment) -> asyncio.Task[None]:
        warming = self._warming[equipment] = background.spawn(self._warm(equipment))
        warming.add_done_callback(lambda _: self._warming.pop(equipment, None))
        return warming

    async def _warm(self, equipment: Equipment) -> None:
        with suppress(NoGateway):
            gateway = await self._start(equipment)
            if equipment == ORDINARY:
                await self._open_first_session(gateway)
            await self._take_back(gateway)

    async def _open_first_session(self, gateway: Gateway) -> None:
        """A gateway's first session is slow to open. Hermes records none that is never used."""
        with suppress(TurnFailure, TimeoutError):
            async with asyncio.timeout(settings.START_TIMEOUT / 4):
                await session_open(gateway, session_id="", workspace=Path.home())
        if gateway.is_gone:
            self._hold_off(NoGateway("the gateway ends as soon as it starts"), gateway.equipment)
