"""Which goals a mission's page shows. All of it is in the URL, so a reload or a live update keeps it."""

from dataclasses import dataclass

from django.http import HttpRequest

from agents.pages import agent_of
from agents.presentation import Presentation
from core.caller import Caller, caller_of
from core.pages import url_for
from missions.document import Goal, Mission, Store
from missions.models import Report
from missions.selectors import reports_for
from missions.work import Work, work_on


@dataclass(frozen=True)
class GoalsView:
    focus: Goal | None
    as_grid: bool
    # The goal whose drawer is open.
    opened: Goal | None
    reports: dict[str, Report]
    work: Work


def goals_view(request: HttpRequest, mission: Mission, *, as_grid: bool = False) -> GoalsView:
    caller = caller_of(request)
    last_goal = mission.goals[-1] if mission.goals else None
    return GoalsView(
        focus=mission.find_goal(request.GET.get("focus")) or mission.next_goal or mission.next_to_start or last_goal,
        as_grid=as_grid or request.GET.get("view") == "grid",
        opened=mission.find_goal(request.GET.get("goal")),
        reports={report.goal_id: report for report in reports_for(caller).filter(mission_id=mission.id)},
        work=work_on(mission, caller),
    )


def goal_url(request: HttpRequest, store: Store, mission_id: str, goal_id: str) -> str:
    return mission_url(caller_of(request), agent_of(request), store, mission_id, goal_id)


def mission_url(caller: Caller, agent: Presentation, store: Store, mission_id: str, goal_id: str = "") -> str:
    """On the board or in the archive. With a goal, its drawer is open."""
    if mission_id == store.active_id:
        return url_for(caller, "board", agent, goal=goal_id)
    if (mission := store.missions.get(mission_id)) and mission.in_progress:
        return url_for(caller, "board", agent, mission=mission_id, goal=goal_id)
    return url_for(caller, "mission", agent, id=mission_id, goal=goal_id)
