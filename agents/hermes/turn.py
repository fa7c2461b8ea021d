"""One turn on a gateway, and the tidying after it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from agents import background
from agents.events import Event, Finished, Notice, Session, TurnSpec
from agents.failures import TurnFailure, failure_from
from agents.hermes import home
from agents.hermes.gateway import Gateway, GatewayRefused, OpenSession
from agents.hermes.goal_loop import GoalLoop
from agents.hermes.history import HISTORY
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
        self._messages_before = 0
        self._ran_out = False

    async def events(self) -> AsyncGenerator[Event]:
        try:
            session = await session_open(self.gateway, session_id=self.spec.session_id, workspace=self.spec.workspace)
            self._messages_before = session.record.message_count if session.record else 0
            if warning := await self._apply_options(session):
                yield Notice(warning)
            self.gateway.forget_events()
            stream = self._stream = Stream(self.gateway, session)
            async with aclosing(self._exchange(session, stream)) as events:
                async for event in events:
                    yield event
            self._ran_out = True
            yield Finished()
            yield await stream.spent()
            if not stream.reply.length:
                stream.failure = stream.failure or TurnFailure("Hermes ended its turn with no reply.")
            if stream.failure:
                raise stream.failure
        except GatewayRefused as refusal:
            raise failure_from(HERMES, str(refusal)) from None
        finally:
            await background.uninterrupted(self._tidy())

    async def _exchange(self, session: OpenSession, stream: Stream) -> AsyncGenerator[Event]:
        if self.spec.goal:
            loop = GoalLoop(self.gateway, session, stream, self.spec.goal)
            await loop.arm(prompt_text(self.spec))
            yield Session(session.stored_id)
            async for event in loop.events():
                yield event
            return
        await self.gateway.call("prompt.submit", text=prompt_text(self.spec))
        yield Session(session.stored_id)
        while not stream.is_idle:
            for event in stream.read(*await self.gateway.next_event()):
                yield event

    async def _apply_options(self, session: OpenSession) -> str:
        gateway, spec = self.gateway, self.spec
        if unknown := gateway.unknown_toolsets:
            raise TurnFailure(f"Hermes has no toolset named {unknown}. `hermes tools` lists them.")
        # Hermes keeps yolo by stored id, even past a close, so a newly opened session is always told.
        if session.yolo is not spec.yolo:
            await gateway.call("config.set", key="yolo", value="on" if spec.yolo else "off")
            session.yolo = spec.yolo
        for image in spec.images:
            await gateway.call("image.attach", path=str(image))
        if not (spec.model or spec.provider):
            return ""
        provider = f" --provider {spec.provider}" if spec.provider else ""
        # A goal's model must outlast each reply.
        choice = f"{spec.model or home.configured_model()}{provider} {'--session' if spec.goal else '--once'}"
        switched = await gateway.call("config.set", key="model", value=choice, confirm_expensive_model=True)
        return str(switched.get("warning") or "")

    async def _tidy(self) -> None:
        """Leave the gateway idle, with nothing of this turn running. Where asking fails, it is ended."""
        try:
            async with asyncio.timeout(TIDY_SECONDS):
                went_well = await self._quieten()
                if self.spec.goal and not went_well:
                    # A judge that is still at work would start the loop again.
                    return await self.gateway.end()
                if went_well and not await asyncio.to_thread(self.gateway.leftovers):
                    return None
                # Closed first, or the end of a background process would wake the agent.
                await self.gateway.close_session()
            await family.end(self.gateway.leftovers)
        except (TimeoutError, TurnFailure):
            await self.gateway.end()
        return None

    async def _quieten(self) -> bool:
        """Wait until Hermes has stopped. Says whether the turn had ended well by itself."""
        if (stream := self._stream) is None:
            return False
        if self.spec.goal:
            await self.gateway.call("command.dispatch", name="goal", arg="clear")
        if not stream.is_idle:
            await self.gateway.call("session.interrupt")
            while not stream.is_idle:
                list(stream.read(*await self.gateway.next_event()))
        if not (stream.reply.length or stream.used_tools or self.spec.goal):
            await self._take_back_prompt()
        return self._ran_out and stream.failure is None

    async def _take_back_prompt(self) -> None:
        """Hermes would join a prompt that got no reply onto the next one."""
        assert self.gateway.session
        record = await asyncio.to_thread(HISTORY.session, self.gateway.session.stored_id)
        # If it never stored this prompt, undo would erase the exchange before it.
        if record and record.message_count > self._messages_before:
            with suppress(GatewayRefused):
                await self.gateway.call("command.dispatch", name="undo", arg="")
