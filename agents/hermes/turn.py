"""One turn on a gateway, and the tidying after it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import replace

from agents import background
from agents.events import Event, Notice, Session, TurnSpec
from agents.failures import TurnFailure, failure_from
from agents.hermes import home
from agents.hermes.gateway import Gateway, GatewayRefused
from agents.hermes.history import HISTORY, usage_between
from agents.hermes.prompts import prompt_text
from agents.hermes.sessions import session_open
from agents.hermes.stream import Stream
from agents.presentation import HERMES
from agents.processes import family

TIDY_SECONDS = 5


class GatewayTurn:
    def __init__(self, gateway: Gateway, spec: TurnSpec) -> None:
        self.gateway, self.spec = gateway, spec
        self._stream: Stream | None = None

    async def events(self) -> AsyncGenerator[Event]:
        try:
            session = await session_open(self.gateway, session_id=self.spec.session_id, workspace=self.spec.workspace)
            if warning := await self._apply_options():
                yield Notice(warning)
            self.gateway.forget_events()
            stream = self._stream = Stream(self.gateway, session)
            await self.gateway.call("prompt.submit", text=prompt_text(self.spec))
            yield Session(session.stored_id)
            while not stream.is_idle:
                for event in stream.read(*await self.gateway.next_event()):
                    yield event
            before, session.record = session.record, await asyncio.to_thread(HISTORY.session, session.stored_id)
            yield replace(stream.usage, cost_usd=usage_between(before, session.record).cost_usd)
            if not stream.reply.length:
                stream.failure = stream.failure or TurnFailure("Hermes ended its turn with no reply.")
            if stream.failure:
                raise stream.failure
        except GatewayRefused as refusal:
            raise failure_from(HERMES, str(refusal)) from None
        finally:
            await background.uninterrupted(self._tidy())

    async def _apply_options(self) -> str:
        gateway, spec = self.gateway, self.spec
        assert gateway.session
        # Hermes keeps yolo by stored id, even past a close, so a newly opened session is always told.
        if gateway.session.yolo is not spec.yolo:
            await gateway.call("config.set", key="yolo", value="on" if spec.yolo else "off")
            gateway.session.yolo = spec.yolo
        for image in spec.images:
            await gateway.call("image.attach", path=str(image))
        if not (spec.model or spec.provider):
            return ""
        provider = f" --provider {spec.provider}" if spec.provider else ""
        choice = f"{spec.model or home.configured_model()}{provider} --once"
        switched = await gateway.call("config.set", key="model", value=choice, confirm_expensive_model=True)
        return str(switched.get("warning") or "")

    async def _tidy(self) -> None:
        """Leave the gateway idle, with nothing of this turn running. Where asking fails, it is ended."""
        try:
            async with asyncio.timeout(TIDY_SECONDS):
                went_well = await self._quieten()
                if went_well and not await asyncio.to_thread(self.gateway.leftovers):
                    return
                # Closed first, or the end of a background process would wake the agent.
                await self.gateway.close_session()
            await family.end(self.gateway.leftovers)
        except (TimeoutError, TurnFailure):
            await self.gateway.end()

    async def _quieten(self) -> bool:
        """Wait until Hermes has stopped. Says whether the turn had ended well by itself."""
        if (stream := self._stream) is None:
            return False
        if stream.is_idle:
            if stream.failure and not (stream.reply.length or stream.used_tools):
                # Otherwise Hermes joins the failed prompt onto the next one.
                with suppress(GatewayRefused):
                    await self.gateway.call("command.dispatch", name="undo", arg="")
            return stream.failure is None
        await self.gateway.call("session.interrupt")
        while not stream.is_idle:
            list(stream.read(*await self.gateway.next_event()))
        return False
