from itertools import takewhile
from uuid import UUID

from django.db.models import Max, QuerySet

from core.caller import Caller
from core.errors import NotFound
from missions.document import Goal, Mission
from runs import machine
from runs.demo import demo_runs
from runs.models import Run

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
