"""One arming of the agent's loop: a chat turn, whose events are noted on the run."""

import asyncio

from agents.events import Approval, Event, Judged, Parked, Question, Reset, Ruling, Text, Tool, Usage, Withdrawn, Woken
from agents.failures import Stopped
from agents.redaction import hide_our_tokens, redact, strip_controls
from chat.turns.live import LiveTurn
from chat.turns.running import turn_owned
from missions.models import Run
from missions.runs import brief, machine
from missions.runs.limits import RUN_LIMITS
from missions.runs.machine import Signal
from missions.runs.records import run_note

CLAIMS_DONE = (Ruling.DONE, Ruling.UNKNOWN)


def spent_budget(run: Run) -> str:
    """Which budget is used up, in words."""
    names = (f"{run.max_turns} turns", f"{run.max_minutes:g} minutes", f"${run.max_cost_usd:g}")
    used_up = (name for name, spent, allowed in zip(names, run.spent, run.allowed, strict=True) if spent >= allowed)
    return next((f"The budget of {name} is spent. Resuming renews it." for name in used_up), "")


class Leg:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.turn: LiveTurn | None = None
        self.judged: Judged | None = None
        self.parked: Parked | None = None
        self._cost_before, self._carried = run.cost_usd or 0, len(run.unsent)
        # What the agent has said since its last tool call or verdict.
        self._passage = ""

    async def walk(self) -> LiveTurn:
        """Returns when the loop has ended, or a budget has."""
        run = self.run
        spec = brief.spec_for(run, is_first=not (run.turns or run.conversation.session_id))
        async with turn_owned(conversation=run.conversation, spec=spec, observe=self._observe) as self.turn:
            while not self.turn.finished.done() and (left := run.allowed.seconds - run.spent.seconds) > 0:
                await asyncio.wait([self.turn.finished], timeout=left)
        return self.turn

    def _observe(self, event: Event) -> None:
        run = self.run
        if self._carried and isinstance(event, Text | Tool | Judged):
            run.unsent, self._carried = run.unsent[self._carried :], 0
        match event:
            case Text(text):
                self._passage += text
            case Reset(discard):
                self._passage = self._passage[:-discard]
            case Tool():
                self._passage = ""
            case Usage(cost_usd=cost) if cost:
                run.cost_usd = round(self._cost_before + cost, 8)
                run_note(run)
            case Judged() if self.turn and not self.turn.failure:
                self._take_verdict(event, self.turn)
            case Approval() | Question():
                self._signal(Signal.ASK, f"{run.presentation.name} is waiting for your answer.")
            case Withdrawn() if self.turn and not self.turn.requests:
                self._signal(Signal.ANSWER)
            case Parked(reason):
                self.parked, self._passage = event, ""
                self._signal(Signal.PARK, f"Waiting for: {redact(reason, 300)}")
            case Woken():
                self.parked = None
                self._signal(Signal.WAKE)

    def _take_verdict(self, judged: Judged, turn: LiveTurn) -> None:
        run, self.judged = self.run, judged
        run.turns += 1
        verdict = {"turn": run.turns, "verdict": judged.ruling.value, "reason": redact(judged.reason[:1000], 500)}
        run.verdicts = [*run.verdicts, verdict]
        if said := self._passage.strip():
            run.summary = hide_our_tokens(strip_controls(said))[-RUN_LIMITS.summary :]
        self._passage = ""
        if judged.ruling not in CLAIMS_DONE and spent_budget(run):
            turn.stop(Stopped())
        run_note(run)

    def _signal(self, signal: Signal, reason: str = "") -> None:
        if machine.allows(self.run.state, signal):
            self.run.move(signal, reason)
            run_note(self.run)
