"""The checks that a mission's accepted work must go on passing. These functions use the database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils import timezone

from core import live
from runs import selectors
from runs.machine import State
from runs.models import AcceptedCheck, Run
from runs.models.parts import Command, EarlierCheck

_COLUMNS = ("mission_id", "goal_id", "title", "workspace", "branch", "surroundings", "verification", "updated_at")


@dataclass(frozen=True)
class CheckInForce:
    """`run` is the accepted one that it came with."""

    check: Command
    run: Run
    record: AcceptedCheck

    @property
    def is_failing(self) -> bool:
        return self.record.passed is False

    @property
    def is_always_confined(self) -> bool:
        return _stays_confined(self.check, self.run)


def checks_in_force(mission_id: str) -> list[CheckInForce]:
    """The earliest first. Where a goal was accepted twice, only the later run's checks and the kept findings count."""
    records = {(one.goal_id, one.command): one for one in AcceptedCheck.objects.filter(mission_id=mission_id)}
    accepted = Run.objects.filter(mission_id=mission_id, state=State.ACCEPTED).exclude(goal_id="")
    runs = list(accepted.only(*_COLUMNS).order_by("created_at"))
    newest = {run.goal_id: run for run in runs}
    found = {}
    for run in runs:
        for check in _lasting_checks_of(run):
            key = (run.goal_id, check.command)
            record = records.get(key) or AcceptedCheck(mission_id=mission_id, goal_id=key[0], command=key[1])
            if not record.is_retired and (check.is_from_a_finding or run is newest[run.goal_id]):
                found[key] = CheckInForce(check, run, record)
    return list(found.values())


def earlier_checks_due(run: Run) -> list[EarlierCheck]:
    """Those of the accepted work in its destination, and of the work that it builds on. None has run yet."""
    if not run.verification.keeps_earlier_checks:
        return []
    due = [
        _as_earlier(one.check, one.run, is_failing=one.is_failing)
        for one in checks_in_force(run.mission_id)
        if (one.run.workspace, one.run.branch) == (run.workspace, run.branch)
        and (one.run.goal_id != run.goal_id or one.check.is_from_a_finding)
    ]
    retired = retired_in(run.mission_id)
    for below in selectors.foundations_of(run):
        lasting = (check for check in _lasting_checks_of(below) if (below.goal_id, check.command) not in retired)
        due += [_as_earlier(check, below, is_failing=False) for check in lasting]
    return list({(check.goal_id, check.command): check for check in due}.values())


def retired_in(mission_id: str) -> set[tuple[str, str]]:
    """Each is a goal's id and a command."""
    return set(AcceptedCheck.objects.filter(mission_id=mission_id, is_retired=True).values_list("goal_id", "command"))


def outcomes_note(mission_id: str, outcomes: Iterable[tuple[str, Command]]) -> None:
    """Each comes with its goal's id, and is from a run on the accepted work."""
    for goal_id, check in outcomes:
        outcome = {"passed": check.passed, "output": check.output, "checked_at": timezone.now()}
        AcceptedCheck.objects.update_or_create(
            mission_id=mission_id, goal_id=goal_id, command=check.command, defaults=outcome
        )
    live.changes.ring()


def acceptance_note(run: Run) -> None:
    """The work that its checks last ran on is now the accepted work."""
    own = AcceptedCheck.objects.filter(mission_id=run.mission_id, goal_id=run.goal_id)
    own.update(passed=None, output="", checked_at=None)
    earlier = run.verification.earlier_checks
    outcomes_note(run.mission_id, [(check.goal_id, check) for check in earlier if check.passed is not None])


def _lasting_checks_of(run: Run) -> Iterator[Command]:
    """An attended goal's may send or publish. One that failed when it was accepted has never held."""
    if not run.surroundings.attended:
        yield from (check for check in run.verification.checks if check.passed)


def _stays_confined(check: Command, owner: Run) -> bool:
    return check.is_always_confined or owner.surroundings.confined


def _as_earlier(check: Command, owner: Run, *, is_failing: bool) -> EarlierCheck:
    return EarlierCheck(
        check.command,
        passed_before=False if is_failing else None,
        label=check.label,
        is_always_confined=_stays_confined(check, owner),
        goal_id=owner.goal_id,
        goal_title=owner.title,
    )
