"""A turn that is under way. The server owns it, and it ends exactly once."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing, suppress

from django.conf import settings
from django.db import DatabaseError

from agents import events
from agents.driver import Driver
from agents.failures import SlowStart, Stopped, StoppedUnheard, TimedOut, TurnFailure, Unanswered
from agents.health import MONITORS
from chat.models import Entry, Turn
from chat.rules import Allowance, is_always_allowed, rule_add
from chat.turns import records, wire
from chat.turns.answers import NotWaiting, Response
from chat.turns.journal import Journal
from core import background, live
from core.clock import Stopwatch
from core.errors import Refusal
from core.processes.child import ChildFailed

logger = logging.getLogger(__name__)

Observer = Callable[[events.Event], None]


class LiveTurn:
    def __init__(
        self,
        turn: Turn,
        first: Entry,
        driver: Driver,
        spec: events.TurnSpec,
        observe: Observer | None,
        allowance: Allowance,
    ) -> None:
        """A turn with a goal stays open until it is stopped, so that checks can use the processes it started."""
        self.turn = turn
        self.journal = Journal(turn, first, records.entries_store)
        self.failure: TurnFailure | None = None
        self.usage = events.Usage()
        self.requests: dict[str, events.Approval | events.Question] = {}
        self._driver, self._spec, self._observe = driver, spec, observe
        self._wire, self._allowance = wire.Wire(), allowance
        self._is_parked = self._is_delivered = False
        self.has_said_all, self._released = asyncio.Event(), asyncio.Event()
        # The turn's age, and what it was when the agent was last heard and when each request was made.
        self._age = 0.0
        self._heard_at: float | None = None
        self._asked_at: dict[str, float] = {}
        self._watchdog = background.spawn(self._watch_time())
        self._relaying = background.spawn(self._relay())
        self.finished = background.spawn(self._finish())

    def stop(self, failure: TurnFailure) -> None:
        """End the turn with this failure, unless it is ending already."""
        self._released.set()
        if not (self.failure or self.has_said_all.is_set()) and self._relaying.cancel():
            self.failure = failure

    async def answer(self, response: Response) -> None:
        asked = wire.request_info(self._waiting(response.request_id))
        outcome = response.outcome_of(asked)
        if response.always:
            conversation = self.turn.conversation
            await background.in_database(
                rule_add, conversation=conversation, asked=asked, by_start=response.first_words
            )
            self._waiting(response.request_id)
        self._close_request(response.request_id, outcome, response.answer if outcome == "answered" else ())
        if response.always:
            await self._allow_what_rules_cover()

    async def _allow_what_rules_cover(self) -> None:
        """A subagent may be waiting with the same request."""
        for request in list(self.requests.values()):
            asked = wire.request_info(request)
            is_covered = await background.in_database(is_always_allowed, self.turn.conversation, asked)
            if is_covered and request.id in self.requests:
                self._close_request(request.id, "allowed")

    def _waiting(self, request_id: str) -> events.Approval | events.Question:
        if request_id not in self.requests or self.failure:
            raise NotWaiting
        return self.requests[request_id]

    async def _relay(self) -> None:
        try:
            async with aclosing(self._driver.converse(self._spec)) as told:
                async for event in told:
                    await self._take(event)
        except Exception as error:
            self.failure = self.failure or _as_failure(error)

    async def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Approval) and await self._is_allowed_already(wire.request_info(event)):
            event.respond(True)
            # Its tool call shows what was done.
            event = events.Alive()
        if encoded := self._wire.encode(event):
            self.journal.add(*encoded)
        match event:
            case events.Session(session_id) if session_id != self.turn.session_id:
                self.turn.session_id = session_id
                with suppress(DatabaseError):
                    await background.in_database(records.session_note, self.turn, session_id)
            case events.Delivered() | events.Text() | events.Tool():
                self._is_delivered = True
            case events.RunningTotal(cost):
                self.turn.conversation.running_total_usd = cost
            case events.Finished():
                self.has_said_all.set()
                if self._spec.goal:
                    await self._released.wait()
            case events.Parked() | events.Woken():
                self._is_parked = isinstance(event, events.Parked)
            case events.Usage():
                self.usage = event
            case events.Approval() | events.Question():
                self.requests[event.id], self._asked_at[event.id] = event, self._age
            case events.Withdrawn(request_id) if request_id in self.requests:
                self._close_request(request_id, "withdrawn")
        self._heard_at = self._age
        if self._observe:
            self._observe(event)

    async def _is_allowed_already(self, asked: wire.Data) -> bool:
        with suppress(DatabaseError):
            conversation = self.turn.conversation
            return self._allowance.take(asked) or await background.in_database(is_always_allowed, conversation, asked)
        return False

    def _close_request(self, request_id: str, outcome: str, answer: events.Answer = ()) -> None:
        request = self.requests.pop(request_id)
        if outcome != "withdrawn":
            if isinstance(request, events.Approval):
                request.respond(outcome == "allowed")
            else:
                request.respond(answer)
        fields = {"requestId": request_id, "outcome": outcome, "text": ", ".join(answer)}
        self.journal.add(*wire.info("answered", f"The request was {outcome}.", **fields))
        self._heard_at = self._age
        if self._observe:
            self._observe(events.Withdrawn(request_id))

    async def _watch_time(self) -> None:
        async for seconds in Stopwatch().laps():
            self._age += seconds
            for request_id in list(self.requests):
                if self._age - self._asked_at[request_id] > settings.ANSWER_TIMEOUT:
                    self._give_up_on(request_id)
            if self._heard_at is None:
                self._stop_if_past(self._age, settings.START_TIMEOUT, SlowStart, "gave no sign of life")
            elif not (self.requests or self._is_parked or self.has_said_all.is_set()):
                self._stop_if_past(self._age - self._heard_at, settings.SILENCE_TIMEOUT, TimedOut, "was silent")

    def _give_up_on(self, request_id: str) -> None:
        if self._spec.goal:
            # Told "no", the agent would go on without the answer. Whoever owns the goal keeps the request instead.
            self.stop(Unanswered())
        else:
            self._close_request(request_id, "expired")

    def _stop_if_past(self, seconds: float, limit: float, failure: type[TurnFailure], symptom: str) -> None:
        if seconds > limit:
            self.stop(failure(f"{self._driver.agent.name} {symptom} for {limit:g} seconds, so it was stopped."))

    async def _finish(self) -> None:
        await asyncio.wait([self._relaying])
        self._watchdog.cancel()
        self.requests.clear()
        self.has_said_all.set()
        if not self._spec.provider:
            await MONITORS[self._driver.agent.slug].learn_from(self.failure)
        if isinstance(self.failure, Stopped) and not (self._is_delivered or self._spec.composed):
            self.failure = StoppedUnheard(self._driver.agent)
        session_id = self.turn.session_id or str(self.turn.conversation_id)
        self.journal.add(*wire.ending(self.failure, session_id=session_id, usage=self.usage))
        await self.journal.flush()
        live.changes.ring()


def _as_failure(error: Exception) -> TurnFailure:
    if isinstance(error, TurnFailure):
        return error
    if isinstance(error, Refusal | ChildFailed):
        return TurnFailure(str(error))
    logger.error("A turn broke off.", exc_info=error)
    return TurnFailure("Mission Control could not follow the agent; its terminal has the details.")
