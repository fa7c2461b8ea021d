"""One look by the examiner: a fresh conversation of one turn, in which nobody can be asked anything."""

import asyncio
from contextlib import suppress

from agents import events
from agents.drivers import driver_of
from agents.failures import TurnFailure
from agents.permissions import Permissions
from chat.models import Conversation
from chat.turns.answers import NotWaiting, Response
from chat.turns.live import LiveTurn
from chat.turns.running import spec_in_conversation, turn_owned
from core import background
from core.clock import TICK_SECONDS
from runs import selectors
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.bounds import require_local_commands, variables_of
from runs.records import Record
from runs.verifying.examiner.workbench import Workbench

NOBODY_IS_THERE = "Nobody can answer. Go on without, and mark what you cannot settle as not_checked."


def examiners_agent(run: Run) -> str:
    return (run.examiner and run.examiner.agent) or run.agent


class Look:
    """What it costs is added to the run's cost as it goes, so that the run's budgets bound it."""

    def __init__(self, record: Record, bench: Workbench) -> None:
        self._record = record
        self._run = record.run
        self._bench = bench
        self._reply = ""
        self._cost_so_far = 0.0
        self._requests: asyncio.Queue[events.Approval | events.Question] = asyncio.Queue()

    async def reply_to(self, prompt: str) -> str:
        """It raises `TurnFailure`."""
        run = self._run
        deadline = min(run.budget.allowed.seconds, run.seconds + 60 * RUN_LIMITS.minutes_for_a_look)
        self._require_budget(deadline)
        spec = await asyncio.to_thread(self._spec_for, prompt)
        conversation = Conversation(
            agent=examiners_agent(run),
            purpose="review",
            title=run.title,
            scope=selectors.examiners_scope_of(run),
            workspace=str(self._bench.path),
        )
        in_full = await background.in_database(spec_in_conversation, spec, conversation)
        async with (
            # This ends its process afterwards, which would otherwise be kept for a copy that is gone.
            driver_of(conversation.agent).standing_by(in_full),
            turn_owned(conversation=conversation, spec=spec, observe=self._observe, has_seat=True) as turn,
        ):
            declining = background.spawn(self._decline_requests(turn))
            try:
                while not (await asyncio.wait([turn.finished], timeout=TICK_SECONDS))[0]:
                    if not turn.has_said_all.is_set():
                        self._require_budget(deadline)
            finally:
                declining.cancel()
        if turn.failure:
            raise turn.failure
        return self._reply

    def _spec_for(self, prompt: str) -> events.TurnSpec:
        run = self._run
        bench = self._bench
        bench.run.agent = examiners_agent(run)
        require_local_commands(bench.run)
        workers_model = run.model if bench.run.agent == run.agent else ""
        return events.TurnSpec(
            prompt=bench.text_here(prompt),
            composed=True,
            model=(run.examiner and run.examiner.model) or workers_model,
            permissions=Permissions.EDITS,
            network=run.terms.network,
            confinement=bench.agents_confinement(),
            environment=variables_of(bench.run),
            own_state=bench.own_state,
            original=bench.original,
            max_cost_usd=run.cost_left,
        )

    def _require_budget(self, deadline: float) -> None:
        if self._run.seconds >= deadline:
            raise TurnFailure("It ran out of time.")
        if not self._run.cost_left:
            raise TurnFailure("The run's budget is spent.")

    def _observe(self, event: events.Event) -> None:
        match event:
            case events.Text(text):
                self._reply += text
            case events.Reset(discard):
                self._reply = self._reply[:-discard]
            case events.Usage(cost_usd=cost) if cost:
                self._add_cost(cost - self._cost_so_far)
                self._cost_so_far = cost
            case events.Approval() | events.Question():
                self._requests.put_nowait(event)

    def _add_cost(self, usd: float) -> None:
        run = self._run
        assert run.examination
        run.cost_usd = round((run.cost_usd or 0) + usd, 8)
        run.examination.cost_usd = round((run.examination.cost_usd or 0) + usd, 8)
        self._record.store()

    async def _decline_requests(self, turn: LiveTurn) -> None:
        while True:
            request = await self._requests.get()
            text = NOBODY_IS_THERE if isinstance(request, events.Question) else None
            with suppress(NotWaiting):
                await turn.answer(Response(request.id, allow=False, text=text))
