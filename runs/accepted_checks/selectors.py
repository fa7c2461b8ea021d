from dataclasses import dataclass

from core.caller import Caller
from missions.document import Mission
from runs.accepted_checks.sweeping import is_due_before_the_verdict, is_sweeping
from runs.models import AcceptedCheck
from runs.review.accepted_checks import CheckInForce, checks_in_force


@dataclass(frozen=True)
class ChecksStatus:
    """A mission's accepted checks at a glance, for the board, Today and REST."""

    checks: list[CheckInForce]
    # It is also true just before they start by themselves.
    is_running: bool

    @property
    def failing(self) -> list[CheckInForce]:
        return [one for one in self.checks if one.is_failing]

    @property
    def all_passed(self) -> bool:
        return all(one.record.passed for one in self.checks)


def checks_status(caller: Caller, mission: Mission) -> ChecksStatus:
    checks = checks_in_force(mission.id) if caller.sees_private else []
    return ChecksStatus(checks, is_sweeping(mission.id) or is_due_before_the_verdict(mission, checks))


def missions_with_a_failing_check() -> set[str]:
    """It may name more than there are, but spares every page the reading of each mission's runs."""
    return set(AcceptedCheck.objects.filter(passed=False, is_retired=False).values_list("mission_id", flat=True))
