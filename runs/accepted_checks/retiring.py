"""Ends a check that later work has made obsolete. Call it on the server's loop."""

from contextlib import suppress

from core import background, live
from core.caller import Caller
from core.errors import NotFound
from missions.models import Activity
from missions.services.activity import activity_record
from runs import machine, selectors
from runs.actions.acting import acting_on, check_again_first
from runs.machine import State
from runs.models import AcceptedCheck, Run


async def check_retire(*, mission_id: str, goal_id: str, command: str, caller: Caller) -> None:
    """It also lets go of the open runs that are held to it."""
    await background.in_database(_note_as_retired, mission_id, goal_id, command, caller)
    for run in await background.in_database(list, selectors.open_runs().filter(mission_id=mission_id).defer(None)):
        if any((check.goal_id, check.command) == (goal_id, command) for check in run.verification.earlier_checks):
            with suppress(NotFound):
                async with acting_on(run.id, "Retired a check in", caller) as record:
                    _let_go(record.run, goal_id, command)


def _note_as_retired(mission_id: str, goal_id: str, command: str, caller: Caller) -> None:
    runs = Run.objects.filter(mission_id=mission_id, goal_id=goal_id, state__in={State.ACCEPTED, *machine.OPEN})
    if not any(check.command == command for run in runs for check in run.verification.checks):
        raise NotFound("That goal's work has no such check; give its exact command, as /__hermes_checks lists it.")
    AcceptedCheck.objects.update_or_create(
        mission_id=mission_id, goal_id=goal_id, command=command, defaults={"is_retired": True}
    )
    summary = f"Retired the check `{command[:200]}`"
    activity_record(action=Activity.Action.RUN, summary=summary, caller=caller, mission_id=mission_id)
    live.changes.ring()


def _let_go(run: Run, goal_id: str, command: str) -> None:
    if run.is_halted:
        check_again_first(run)
    earlier = run.verification.earlier_checks
    run.verification.earlier_checks = [one for one in earlier if (one.goal_id, one.command) != (goal_id, command)]
    if run.stage == machine.Stage.WORK:
        run.dialogue.unsent.append(f"The operator has retired this check, so it need not pass any more: {command}")
