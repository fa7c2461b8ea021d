from contextlib import suppress
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from agents.pages import agent_of
from agents.presentation import Presentation
from core.caller import caller_of
from core.pages import once_per_request
from inbox.models import Destination
from inbox.needs import Need, missions_under_way, needs_for
from inbox.timeline import timeline_of_all
from missions import dates
from missions.document import Goal, Mission, Store
from missions.errors import StoreUnreadable
from missions.selectors import plannings_for, store_for
from runs.machine import State
from runs.selectors import open_runs_for

# today.js sets this when the operator leaves the page.
SEEN_COOKIE = "mission_control_seen"
EVENTS_SHOWN = 20
GOALS_TO_RUN_SHOWN = 5


@once_per_request
def needs_of(request: HttpRequest) -> list[Need]:
    return needs_for(caller_of(request), agent_of(request))


def today(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller, now, store = caller_of(request), timezone.now(), None
    # A blocked agent must still be answerable while the file cannot be read.
    with suppress(StoreUnreadable):
        store = store_for(caller)
    is_unreadable, store = store is None, store or Store({})
    needs, runs = needs_of(request), open_runs_for(caller)
    in_hand = {(run.mission_id, run.goal_id) for run in runs} | {(n.mission_id, n.goal.id) for n in needs if n.goal}
    to_run = _ready_for_an_agent(store, but=in_hand)
    events = timeline_of_all(store.in_progress, caller, most=EVENTS_SHOWN + 1)
    seen = None if caller.demo else dates.parse(request.COOKIES.get(SEEN_COOKIE, ""))
    news = [event for event in events if not seen or event.at > seen]
    context = {
        "now": now,
        "store": store,
        "is_unreadable": is_unreadable,
        "waiting": [need for need in needs if not need.is_own_goal],
        "own_goals": [need for need in needs if need.is_own_goal],
        "at_work": [run for run in runs if run.is_live and run.state != State.NEEDS_YOU],
        "plannings": [planning for planning in plannings_for(caller) if planning.is_working],
        "to_run": to_run[:GOALS_TO_RUN_SHOWN],
        "more_to_run": len(to_run[GOALS_TO_RUN_SHOWN:]),
        "destinations": list(Destination.objects.defer("url")) if caller.sees_private else [],
        "news": news[:EVENTS_SHOWN],
        "has_more_news": len(news) > EVENTS_SHOWN,
        "earlier": events[len(news) : EVENTS_SHOWN],
    }
    return render(request, "inbox/today.html", context)


def _ready_for_an_agent(store: Store, *, but: set[tuple[str | None, str]]) -> list[tuple[Mission, Goal]]:
    ready = (
        (mission, goal)
        for mission in missions_under_way(store)
        for goal in mission.goals
        if not goal.is_human and mission.is_ready(goal) and (mission.id, goal.id) not in but
    )
    return sorted(ready, key=lambda pair: pair[1].due or date.max)
