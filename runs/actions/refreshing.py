"""Has an accepted goal done again, since what it was made from has changed. Call it on the server's loop."""

from copy import deepcopy
from dataclasses import replace
from uuid import UUID

from chat.models import Conversation
from core import background
from core.caller import Caller
from core.errors import WrongState
from runs import machine, selectors
from runs.actions.starting import require_startable, run_begin
from runs.assignments.choice import assignment_of
from runs.engine.groundwork import older_work_note
from runs.machine import State
from runs.models import Run
from runs.models.parts import Budget, Command, Dialogue, Feedback, InGit, Stacking, Verification
from runs.places.origins import origin_of
from runs.review.older_work import changed_under, older_work_warning


async def run_refresh(*, run_id: UUID, caller: Caller) -> Run:
    """It gives the new run. The goal stays done meanwhile, and if that run is rejected."""
    accepted = await background.in_database(selectors.run, run_id)
    machine.require(accepted.state, frozenset({State.ACCEPTED}))
    if not await background.in_database(older_work_warning, accepted):
        raise WrongState("Nothing that this run was made from has changed, so it needs no refresh.")
    if accepted.surroundings.attended:
        raise WrongState("This goal acts outside the folder, and would do so again; start it from its run form.")
    if not await background.in_thread(assignment_of(accepted).is_unchanged):
        raise WrongState("The goal has changed or gone since this run; run the goal as it is now instead.")
    run = _another_like(accepted)
    await require_startable(run)
    origin = origin_of(run)
    store = origin.store
    result_id = accepted.snapshots.result if accepted.snapshots else ""
    is_held = await store.do(store.holds, result_id)
    if not (result_id and is_held):
        raise WrongState("This run's snapshots are gone, so nothing can say what changed; run the goal again instead.")
    then = await store.do(store.__getitem__, result_id)
    changed = await background.in_database(changed_under, accepted)
    note = await older_work_note(run, changed, store=store, then=then, now=await origin.now(then.files))
    run.dialogue = Dialogue(unsent=[note, *map(_as_still_holding, accepted.feedback.corrections)])
    return await run_begin(run, caller=caller)


def _as_still_holding(correction: str) -> str:
    return f"The operator said this about the first result, which already follows it. Keep to it: {correction}"


def _another_like(accepted: Run) -> Run:
    """Every command and term in it is one that the operator approved for the accepted run."""
    was = accepted.verification
    budget = accepted.budget
    first = accepted.conversation
    allowed_once = accepted.surroundings.allowed_once
    named = [folder for folder in accepted.terms.also_writable if folder not in allowed_once]
    same = ("mission_id", "goal_id", "title", "agent", "model", "workspace", "place", "branch", "examiner")
    return Run(
        **{name: getattr(accepted, name) for name in same},
        conversation=Conversation(
            agent=first.agent, purpose="run", title=first.title, scope=first.scope, persona=first.persona
        ),
        instructions=deepcopy(accepted.instructions),
        terms=replace(accepted.terms, also_writable=named),
        budget=Budget(budget.max_turns, budget.max_minutes, budget.max_cost_usd),
        verification=Verification(
            setup=was.setup and Command(was.setup.command),
            checks=[replace(check, passed=None, passed_before=None, output="") for check in was.checks],
            keeps_earlier_checks=was.keeps_earlier_checks,
            deliverables=list(was.deliverables),
        ),
        feedback=Feedback(corrections=list(accepted.feedback.corrections)),
        stacking=Stacking(is_a_refresh=True),
        in_git=InGit(height=accepted.in_git.height),
    )
