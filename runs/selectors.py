from itertools import takewhile
from uuid import UUID

from django.db.models import Max, QuerySet

from core.caller import Caller
from core.errors import NotFound
from missions.document import Goal, Mission
from runs import machine
from runs.demo import demo_runs
from runs.models import Autopilot, Consent, Run

NO_SUCH_RUN = "There is no run with that id; /__hermes_runs lists them."
_BULKY = ("prompt", "verdicts", "checks", "summary", "changes", "unsent", "comments", "changed_meanwhile", "setup")
MOST_REJECTIONS = 3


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


def latest_runs(caller: Caller, mission_id: str) -> dict[str, Run]:
    """Each goal's newest run, by the goal's id. Only the newest can be open."""
    ours = (
        newest_for_each_goal(Run.objects.filter(mission_id=mission_id)).defer(*_BULKY) if caller.sees_private else ()
    )
    return {one.goal_id: one for one in (demo_runs() if caller.demo else ours)}


def newest_for_each_goal(of_one_mission: QuerySet[Run]) -> QuerySet[Run]:
    """It may hold an older run too, but the newest of a goal's comes last."""
    newest = of_one_mission.values("goal_id").annotate(at=Max("created_at")).values("at")
    return of_one_mission.filter(created_at__in=newest).order_by("created_at")


def rejections_of(mission: Mission, goal: Goal) -> list[str]:
    """Why the goal's last few runs were rejected, the oldest first. An accepted run settles those before it."""
    tries = Run.objects.filter(mission_id=mission.id, goal_id=goal.id).values_list("state", "rejection")
    unsettled = takewhile(lambda one: one[0] != machine.State.ACCEPTED, tries)
    return [reason for _, reason in unsettled if reason][:MOST_REJECTIONS][::-1]


def is_superseded(one: Run) -> bool:
    later = Run.objects.filter(mission_id=one.mission_id, goal_id=one.goal_id, created_at__gt=one.created_at)
    return later.filter(state=machine.State.ACCEPTED).exists()


def folders_as_accepted(*, since: Run) -> list[tuple[str, str]]:
    """The snapshots of its folder before and after each Accept since this run began."""
    accepted = Run.objects.filter(workspace=since.workspace, state=machine.State.ACCEPTED, mission_id=since.mission_id)
    found = accepted.filter(updated_at__gte=since.created_at).values_list("snapshots", flat=True)
    return [(ids["before"], ids["after"]) for ids in found if ids and "after" in ids]


def foundations_of(one: Run) -> list[Run]:
    """The runs that it builds on and that are still open, the earliest first."""
    ids = [UUID(foundation["run"]) for foundation in one.builds_on]
    found = Run.objects.filter(state__in=machine.OPEN).in_bulk(ids)
    return [found[run_id] for run_id in ids if run_id in found]


def dependants_of(one: Run) -> list[Run]:
    """The open runs whose copies hold its work."""
    others = open_runs().filter(mission_id=one.mission_id)
    return [other for other in others if any(pin["run"] == str(one.id) for pin in other.builds_on)]


def consent_for(one: Run) -> QuerySet[Consent]:
    """Empty unless the run's goal is on an autopilot that has not been stopped."""
    consents = Consent.objects.filter(autopilot__mission_id=one.mission_id, goal_id=one.goal_id)
    return consents.exclude(autopilot__state=Autopilot.State.OFF)


def terms_last_chosen_in(mission_id: str) -> Run | Autopilot:
    """For a form to start from. Where the operator has chosen nothing in this mission, they are the defaults."""
    by_hand = Run.objects.filter(mission_id=mission_id, consent="").defer(*_BULKY).first()
    piloted = Autopilot.objects.filter(mission_id=mission_id).first()
    if by_hand and not (piloted and piloted.consented_at > by_hand.created_at):
        return by_hand
    return piloted or Autopilot()


def rule_scope_of(mission_id: str) -> str:
    return f"mission:{mission_id}"
