from dataclasses import replace
from uuid import UUID

from django.db.models import Max, QuerySet

from core.caller import Caller
from core.errors import NotFound
from runs import machine
from runs.demo import demo_runs
from runs.machine import State
from runs.models import Autopilot, Brought, Consent, Run
from runs.models.parts import Terms

NO_SUCH_RUN = "There is no run with that id; /__hermes_runs lists them."
# The parts that can be large, and that a list of runs does without.
BULKY = ("instructions", "verification", "account", "changes", "remarks", "feedback")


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
    return Run.objects.filter(state__in=machine.OPEN).defer(*BULKY)


def open_runs_for(caller: Caller) -> list[Run]:
    if caller.demo:
        return [sample for sample in demo_runs() if sample.is_open]
    return list(open_runs()) if caller.sees_private else []


def latest_runs(caller: Caller, mission_id: str) -> dict[str, Run]:
    """Each goal's newest run, by the goal's id. Only the newest can be open."""
    if caller.demo:
        return {sample.goal_id: sample for sample in demo_runs()}
    if not caller.sees_private:
        return {}
    newest = newest_for_each_goal(Run.objects.filter(mission_id=mission_id)).defer(*BULKY)
    return {one.goal_id: one for one in newest}


def newest_for_each_goal(of_one_mission: QuerySet[Run]) -> QuerySet[Run]:
    """It may hold an older run too, but the newest of a goal's comes last."""
    newest = of_one_mission.values("goal_id").annotate(at=Max("created_at")).values("at")
    return of_one_mission.filter(created_at__in=newest).order_by("created_at")


def landed_since(began: Run) -> list[Run]:
    """The other runs with its destination that were accepted or undone after it began."""
    ended = Run.objects.filter(
        workspace=began.workspace, branch=began.branch, state__in=(State.ACCEPTED, State.REJECTED)
    )
    recent = ended.filter(updated_at__gte=began.created_at).defer(*BULKY)
    return [other for other in recent if other.snapshots and other.snapshots.after]


def accepted_on(workspace: str, branch: str) -> QuerySet[Run]:
    """The earliest first."""
    return Run.objects.filter(workspace=workspace, branch=branch, state=State.ACCEPTED).order_by("updated_at")


def groups_brought_from(workspace: str) -> list[str]:
    return Brought.objects.filter(workspace=workspace).values_list("groups", flat=True).first() or []


def foundations_of(one: Run) -> list[Run]:
    """The runs that it builds on and that are still open, the earliest first."""
    ids = [UUID(foundation["run"]) for foundation in one.stacking.builds_on]
    found = Run.objects.filter(state__in=machine.OPEN).in_bulk(ids)
    return [found[run_id] for run_id in ids if run_id in found]


def dependants_of(one: Run) -> list[Run]:
    """The open runs whose copies hold its work."""
    return [other for other in open_runs().filter(mission_id=one.mission_id) if other.builds_on(one)]


def consent_for(one: Run) -> QuerySet[Consent]:
    """Empty unless the run's goal is on an autopilot that has not been stopped."""
    consents = Consent.objects.filter(autopilot__mission_id=one.mission_id, goal_id=one.goal_id)
    return consents.exclude(autopilot__state=Autopilot.State.OFF)


def terms_last_chosen_in(mission_id: str) -> Terms:
    """For a form to start from. Where the operator has chosen nothing in this mission, they are the defaults."""
    choices = [(one.consented_at, one.terms) for one in Autopilot.objects.filter(mission_id=mission_id)]
    by_hand = Run.objects.filter(mission_id=mission_id, consent="").exclude(goal_id="").defer(*BULKY).first()
    if by_hand:
        named = [one for one in by_hand.terms.also_writable if one not in by_hand.surroundings.allowed_once]
        choices.append((by_hand.created_at, replace(by_hand.terms, also_writable=named)))
    return max(choices, key=lambda choice: choice[0])[1] if choices else Terms()


def rule_scope_of(mission_id: str) -> str:
    return f"mission:{mission_id}"


def examiners_scope_of(one: Run) -> str:
    """It marks the conversations of the run's examiner. No rule of the operator's is for it."""
    return f"examiner:{one.id}"
