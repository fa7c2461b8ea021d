"""One turn on a gateway, and the tidying after it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from agents.events import Alive, Event, Finished, Notice, Session, TurnSpec, Unread
from agents.failures import TurnFailure, failure_from
from agents.hermes import commands, costs, dialect, history, home
from agents.hermes.gateway import Gateway, GatewayRefused, OpenSession
from agents.hermes.goal_loop import GoalLoop
from agents.hermes.prompts import prompt_text
from agents.hermes.sessions import session_open
from agents.hermes.stream import Stream
from agents.presentation import HERMES
from core import background
from core.processes import family

TIDY_SECONDS = 5
IMAGE_UNREAD = "Hermes did not read an image that you attached, so its reply was written without it."


class GatewayTurn:
    def __init__(self, gateway: Gateway, spec: TurnSpec) -> None:
        self.gateway, self.spec = gateway, spec
        self._stream: Stream | None = None
        self._last_row_before = 0
        self._ran_out = False

    async def events(self) -> AsyncGenerator[Event]:
        command = self.spec.command
        if command and command not in commands.COMPACTING and await commands.is_known(self.gateway, command):
            raise commands.OnlyInTerminal(command)
        try:
            session = await session_open(self.gateway, session_id=self.spec.session_id, workspace=self.spec.workspace)
            yield Alive()
            if command in commands.COMPACTING:
                yield await commands.compact(self.gateway, focus=self.spec.prompt[len(command) + 1 :].strip())
                return
            async with aclosing(self._converse(session)) as events:
                async for event in events:
                    yield event
        except GatewayRefused as refusal:
            raise failure_from(HERMES, str(refusal)) from None
        finally:
            await background.uninterrupted(self._tidy())

    async def _converse(self, session: OpenSession) -> AsyncGenerator[Event]:
        if warning := await self._apply_options(session):
            yield Notice(warning)
        self._last_row_before = await asyncio.to_thread(history.last_row)
        cost_before = await asyncio.to_thread(costs.total_of, session.stored_id)
        self.gateway.begin_turn()
        stream = Stream(self.gateway, cost_before=cost_before, trusts_confinement=self.spec.trusts_confinement)
        self._stream = stream
        async with aclosing(self._exchange(session, stream)) as events:
            async for event in events:
                yield event
        self._ran_out = True
        yield Finished()
        yield await stream.spent()
        if not stream.reply.length:
            stream.failure = stream.failure or TurnFailure("Hermes gave no reply.")
        if stream.failure:
            raise stream.failure
        if self.spec.images and not await self._saw_images(stream):
            yield Unread(IMAGE_UNREAD)

    async def _exchange(self, session: OpenSession, stream: Stream) -> AsyncGenerator[Event]:
        if self.spec.goal:
            loop = GoalLoop(self.gateway, stream, self.spec.goal, self.spec.max_cost_usd)
            await loop.start(prompt_text(self.spec))
            yield Session(session.stored_id)
            async for event in loop.events():
                yield event
        else:
            await stream.submit(prompt_text(self.spec))
            yield Session(session.stored_id)
        while True:
            while not stream.is_idle:
                for event in await stream.read(*await self.gateway.next_event()):
                    yield event
            if stream.subagents.still_working and not self.spec.goal:
                # Hermes went back to its usual model as that reply ended, and the result will begin another.
                with suppress(GatewayRefused):
                    await self._choose_model()
            async for event in stream.until_subagents_report():
                yield event
            if stream.is_idle:
                return

    async def _apply_options(self, session: OpenSession) -> str:
        gateway, spec = self.gateway, self.spec
        if unknown := gateway.unknown_toolsets:
            raise TurnFailure(f"Hermes has no toolset named {unknown}. `hermes tools` lists them.")
        await self._set_yolo(session, spec.yolo)
        for image in spec.images:
            await gateway.call_in_session("image.attach", path=str(image))
        return await self._choose_model()

    async def _choose_model(self) -> str:
        """Gives Hermes's warning about the choice, if it has one."""
        gateway, spec = self.gateway, self.spec
        if not (spec.model or spec.provider):
            return ""
        model = spec.model or (await asyncio.to_thread(home.configured_model)).name
        provider = f" --provider {spec.provider}" if spec.provider else ""
        # A goal's model must outlast each reply.
        choice = f"{model}{provider} {'--session' if spec.goal else '--once'}"
        switched = await gateway.call_in_session("config.set", key="model", value=choice, confirm_expensive_model=True)
        return str(switched.get("warning") or "")

    async def _set_yolo(self, session: OpenSession, yolo: bool) -> None:
        # Hermes keeps yolo by stored id, even past a close, so a newly opened session is always told.
        if session.yolo is not yolo:
            await self.gateway.call_in_session("config.set", key="yolo", value="on" if yolo else "off")
            session.yolo = yolo

    async def _saw_images(self, stream: Stream) -> bool:
        stored = await self._stored_prompts()
        return not stored or dialect.has_seen_image(stored[0], looked_with_tool=stream.looked_at_image)

    async def _stored_prompts(self) -> list[str]:
        return await asyncio.to_thread(
            history.prompts_after, self._last_row_before, self.gateway.open_session.stored_id
        )

    async def _tidy(self) -> None:
        """Leave the gateway idle, with nothing of this turn running. Where asking fails, it is ended."""
        gateway = self.gateway
        gateway.end_turn()
        try:
            async with asyncio.timeout(TIDY_SECONDS):
                went_well = await self._quieten()
                if gateway.session and gateway.session.yolo:
                    # Hermes stores yolo with the conversation, so a terminal that resumed it would never ask.
                    await self._set_yolo(gateway.session, False)
                if not went_well and (self.spec.goal or (self._stream and self._stream.subagents.were_used)):
                    # A judge or a subagent that is still at work would make Hermes speak again.
                    return await gateway.end()
                may_stay_open = went_well and not dialect.locks_conversations(gateway)
                if may_stay_open and not await asyncio.to_thread(gateway.leftovers):
                    return None
                # The session is closed first, because ending a background process would make the agent speak again.
                await gateway.close_session()
            await family.end(gateway.leftovers)
        except (TimeoutError, TurnFailure):
            await gateway.end()
        return None

    async def _quieten(self) -> bool:
        """Wait until Hermes has stopped. Says whether the turn had ended well by itself."""
        if (stream := self._stream) is None:
            return False
        if self.spec.goal:
            await self.gateway.call_in_session("command.dispatch", name="goal", arg="clear")
        # Whatever Hermes says from here on is shown to nobody.
        was_answered = stream.reply.length or stream.used_tools
        if not stream.is_idle:
            await self.gateway.call_in_session("session.interrupt")
            while not stream.is_idle:
                await stream.read(*await self.gateway.next_event())
        if not (was_answered or self.spec.goal):
            await self._take_back_prompt()
        return self._ran_out and stream.failure is None

    async def _take_back_prompt(self) -> None:
        """Hermes would join a prompt that got no reply onto the next one."""
        # If it never stored this prompt, undo would erase the exchange before it.
        if await self._stored_prompts():
            with suppress(GatewayRefused):
                await self.gateway.call_in_session("command.dispatch", name="undo", arg="")
