"""One start of the agent's goal loop. It is a chat turn, whose events are noted on the run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from agents import events
from agents.failures import Stopped
from agents.permissions import Permissions
from chat.rules import Allowance
from chat.turns.live import LiveTurn
from chat.turns.running import turn_owned
from chat.turns.wire import request_info
from core import background
from core.clock import TICK_SECONDS
from core.confinement.rules import Confinement
from core.redaction import plain, redact
from runs import machine
from runs.engine import prompts
from runs.limits import RUN_LIMITS
from runs.machine import Move, Stage
from runs.models import Run
from runs.models.parts import BETWEEN_ROUNDS, JudgedTurn
from runs.places.blocks import note_blocks
from runs.places.choice import place_of
from runs.records import Record

CLAIMS_DONE = (events.Ruling.DONE, events.Ruling.UNKNOWN)


def spent_budget(run: Run) -> str:
    """Which budget is used up, in words."""
    budget = run.budget
    names = (f"{budget.max_turns}-round", f"{budget.max_minutes:g}-minute", f"${budget.max_cost_usd:g}")
    for name, spent, allowed in zip(names, run.spent, budget.allowed, strict=True):
        if spent >= allowed:
            return f"The {name} budget is spent. Resuming renews it."
    return ""


def _reports_so_far(run: Run) -> str:
    """After a failed check or a review, the agent reports only on what it did about that, so earlier reports stay.

    What it said in the middle of its work was no report, and goes.
    """
    account = run.account
    has_reported = account.rulings and account.rulings[-1].ruling in CLAIMS_DONE
    return account.summary if has_reported else account.summary.rpartition(BETWEEN_ROUNDS)[0]


class Attempt:
    def __init__(self, record: Record) -> None:
        run = record.run
        self._record = record
        self.run = run
        self.turn: LiveTurn | None = None
        self.judged: events.Judged | None = None
        self.parked: events.Parked | None = None
        self._cost_before = run.cost_usd or 0
        # How many of the run's unsent messages the agent has been given, and has not yet been seen to take.
        self._carried = 0
        self._confinement: Confinement | None = None
        self._is_resumed = bool(run.conversation.session_id)
        self.is_declared_done = False
        self._ended: asyncio.Task[object] | None = None
        # What the agent has said since its last tool call or ruling.
        self._passage = ""
        self._summary_before = _reports_so_far(run)
        # Why it holds a check to be wrong, if its last reply said so.
        self.objection = ""

    @property
    def claims_done(self) -> bool:
        return self.is_declared_done or (self.judged is not None and self.judged.ruling in CLAIMS_DONE)

    @asynccontextmanager
    async def under_way(self) -> AsyncIterator[None]:
        """The block begins when the loop or the time budget ends. The agent's processes stay alive during it."""
        run = self.run
        terms = await asyncio.to_thread(prompts.terms_of_turns, run)
        self._confinement = terms.confinement
        self._carried = len(run.dialogue.unsent)
        is_first = not (run.turns or self._is_resumed)
        spec = prompts.spec_for(run, terms, is_first=is_first, is_resumed=self._is_resumed)
        checks = [place_of(run).command_here(check.command) for check in run.verification.typed_checks]
        allowance = Allowance(checks if run.terms.permissions == Permissions.EDITS else (), run.dialogue.granted)
        async with turn_owned(
            conversation=run.conversation, spec=spec, observe=self._observe, has_seat=True, allowance=allowance
        ) as self.turn:
            self._ended = ended = background.spawn(self.turn.has_said_all.wait())
            while not ended.done() and run.seconds < run.budget.allowed.seconds:
                await asyncio.wait([ended], timeout=TICK_SECONDS)
            yield

    def wake(self, text: str) -> None:
        """End the wait with `text`, which the caller has just added to the run's unsent messages."""
        assert self.parked
        self._carried = len(self.run.dialogue.unsent)
        self.parked.wake(place_of(self.run).text_here(text))

    def declare_done(self) -> None:
        """For an agent that waits on a process which never ends, such as a server."""
        assert self._ended
        self.is_declared_done = True
        self._ended.cancel()

    def _observe(self, event: events.Event) -> None:
        run = self.run
        if self.is_declared_done and not isinstance(event, events.Usage):
            return
        if self._shows_delivery(event):
            del run.dialogue.unsent[: self._carried]
            self._carried = 0
        match event:
            case events.Text(text):
                self._passage += text
            case events.Reset(discard):
                self._passage = self._passage[:-discard]
            case events.Tool(parent_id="", output=None):
                self._passage = ""
            case events.Tool(output=str(output)) if event.language or event.failed:
                background.spawn(self._note_blocks(output))
            case events.Usage(cost_usd=cost) if cost:
                run.cost_usd = round(self._cost_before + cost, 8)
                self._record.store()
            case events.Judged() if self.turn and not self.turn.failure:
                self._take_ruling(event, self.turn)
            case events.Approval() | events.Question():
                run.dialogue.asked.append(request_info(event))
                self._move_if_allowed(Move.ASK, f"{run.presentation.name} is waiting for your answer.")
            case events.Withdrawn(request_id):
                run.dialogue.asked = [asked for asked in run.dialogue.asked if asked["requestId"] != request_id]
                if not run.dialogue.asked:
                    self._move_if_allowed(Move.ANSWER)
                self._record.store()
            case events.Parked(reason):
                self.parked = event
                self._take_summary()
                self._move_if_allowed(Move.PARK, f"Waiting for: {redact(reason, 300)}")
            case events.Finished():
                # A subagent's result can bring a further reply after the judge has ruled.
                self._take_summary()
            case events.Notice(message):
                self._record.announce_heard(redact(message, 500))
            case events.Woken():
                self.parked = None
                self._move_if_allowed(Move.WAKE)

    async def _note_blocks(self, output: str) -> None:
        if self._confinement and await note_blocks(self.run, output, self._confinement):
            self._record.store()

    def _shows_delivery(self, event: events.Event) -> bool:
        """Our messages count as delivered once the agent replies.

        In a resumed conversation it is enough that it has taken them. A fresh one that gets no reply is begun again,
        and would lose them.
        """
        is_reply = isinstance(event, events.Text | events.Tool | events.Judged)
        return is_reply or (self._is_resumed and isinstance(event, events.Session))

    def _take_ruling(self, judged: events.Judged, turn: LiveTurn) -> None:
        run = self.run
        self.judged = judged
        run.turns += 1
        run.tries.after_provider_faults = 0
        run.tries.after_crashes = 0
        run.dialogue.granted.clear()
        reason = redact(judged.reason[:1000], 500)
        run.account.rulings.append(JudgedTurn(run.turns, judged.ruling.value, reason))
        # Once it is done, a pause and a resume lead to the verifiers and not to another paid turn.
        run.stage = Stage.VERIFY if self.claims_done else Stage.WORK
        self._take_summary()
        if judged.ruling not in CLAIMS_DONE and (spent_budget(run) or self.objection):
            turn.stop(Stopped())
        self._record.store()
        self._record.announce_heard(reason, judged.ruling)

    def _take_summary(self) -> None:
        run = self.run
        said = plain(self._passage.strip())[-RUN_LIMITS.summary :]
        self._passage = ""
        if not said:
            return
        if run.copy:
            # The copy will be gone when the summary is read, and its files will be in the folder.
            said = said.replace(run.copy, run.workspace)
        room = max(0, RUN_LIMITS.summary - len(said) - len(BETWEEN_ROUNDS))
        before = self._summary_before[:room]
        run.account.summary = said if before in said else f"{before}{BETWEEN_ROUNDS}{said}"
        self.objection = run.account.objection if run.verification.held_checks else ""

    def _move_if_allowed(self, move: Move, reason: str = "") -> None:
        if machine.allows(self.run.state, move):
            self._record.move(move, reason)
