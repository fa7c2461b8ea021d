"""Which goals a mission's page shows. All of it is in the URL, so a reload or a live update keeps it."""

from dataclasses import dataclass

from django.http import HttpRequest

from agents.pages import page_url
from core.caller import caller_of
from missions.document import Goal, Mission, Store
from missions.models import Report
from missions.selectors import reports_for


@dataclass(frozen=True)
class GoalsView:
    focus: Goal | None
    as_grid: bool
    # The goal whose drawer is open.
    opened: Goal | None
    reports: dict[str, Report]


def goals_view(request: HttpRequest, mission: Mission, *, as_grid: bool = False) -> GoalsView:
    caller = caller_of(request)
    last_goal = mission.goals[-1] if mission.goals else None
    return GoalsView(
        focus=mission.find_goal(request.GET.get("focus")) or mission.next_goal or last_goal,
        as_grid=as_grid or request.GET.get("view") == "grid",
        opened=mission.find_goal(request.GET.get("goal")),
        reports={report.goal_id: report for report in reports_for(caller).filter(mission_id=mission.id)},
    )


def goal_url(request: HttpRequest, store: Store, mission_id: str, goal_id: str) -> str:
    """The goal's drawer, on the board or in the archive."""
    if mission_id == store.active_id:
        return page_url(request, "board", goal=goal_id)
    return page_url(request, "mission", id=mission_id, goal=goal_id)
