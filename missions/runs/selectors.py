from uuid import UUID

from django.db.models import QuerySet

from agents.caller import Caller
from agents.errors import NotFound
from missions.demo.runs import demo_runs
from missions.document import Goal, Mission
from missions.models import Report, Run
from missions.runs import machine

NO_SUCH_RUN = "There is no run with that id; /__hermes_runs lists them."
_BULKY = ("prompt", "verdicts", "checks", "summary", "changes", "unsent")


def run(run_id: UUID) -> Run:
    if found := Run.objects.select_related("conversation").filter(pk=run_id).first():
        return found
    raise NotFound(NO_SUCH_RUN)


def run_for(caller: Caller, run_id: UUID) -> Run:
    if not caller.demo:
        return run(run_id)
    if found := next((sample for sample in demo_runs() if sample.id == run_id), None):
        return found
    raise NotFound(NO_SUCH_RUN)


def open_runs() -> QuerySet[Run]:
    return Run.objects.filter(state__in=machine.OPEN).defer(*_BULKY)


def open_runs_for(caller: Caller) -> list[Run]:
    if caller.demo:
        return [sample for sample in demo_runs() if sample.is_open]
    return list(open_runs()) if caller.sees_private else []


def runs_by_goal(caller: Caller, mission: Mission) -> dict[str, list[Run]]:
    """Each goal's runs, the newest first."""
    ours = Run.objects.filter(mission_id=mission.id).defer(*_BULKY) if caller.sees_private else ()
    found: dict[str, list[Run]] = {}
    for one in demo_runs() if caller.demo else ours:
        found.setdefault(one.goal_id, []).append(one)
    return found


def accepted_before(mission: Mission, goal: Goal) -> list[Run]:
    """The run behind each other goal that is done, in the mission's order."""
    accepted = Run.objects.filter(mission_id=mission.id, state=machine.State.ACCEPTED).order_by("created_at")
    latest = {one.goal_id: one for one in accepted.only("goal_id", "title", "summary")}
    return [latest[other.id] for other in mission.goals if other.done and other is not goal and other.id in latest]


def reports_for(caller: Caller) -> QuerySet[Report]:
    return Report.objects.all() if caller.sees_private else Report.objects.none()
