"""Which goals a mission's page shows. All of it is in the URL, so a reload or a live update keeps it."""

from dataclasses import dataclass

from django.http import HttpRequest

from missions.document import Goal, Mission


@dataclass(frozen=True)
class Drawer:
    goal: Goal
    previous: Goal | None
    next: Goal | None


@dataclass(frozen=True)
class GoalsView:
    focus: Goal | None
    as_grid: bool
    drawer: Drawer | None


def goals_view(request: HttpRequest, mission: Mission, *, as_grid: bool = False) -> GoalsView:
    last_goal = mission.goals[-1] if mission.goals else None
    return GoalsView(
        focus=mission.find_goal(request.GET.get("focus")) or mission.next_goal or last_goal,
        as_grid=as_grid or request.GET.get("view") == "grid",
        drawer=_drawer(mission, mission.find_goal(request.GET.get("goal"))),
    )


def _drawer(mission: Mission, goal: Goal | None) -> Drawer | None:
    if goal is None:
        return None
    padded = (None, *mission.goals, None)
    position = padded.index(goal)
    return Drawer(goal, previous=padded[position - 1], next=padded[position + 1])
