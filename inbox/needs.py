"""All that waits for the operator, the most pressing first."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.db import DatabaseError
from django.http import HttpRequest

from agents.pages import page_url
from chat.turns.running import under_way, waiting_requests
from core.caller import caller_of
from core.pages import once_per_request, route_url
from missions import selectors
from missions.errors import StoreUnreadable
from missions.models import Planning
from missions.pace import awaits_verdict
from missions.pages.goals import goal_url
from runs.machine import State
from runs.selectors import open_runs_for

MOST_OF_A_KIND = 50


@dataclass(frozen=True)
class Need:
    kind: str
    title: str
    url: str
    detail: str = ""


@once_per_request
def needs_of(request: HttpRequest) -> list[Need]:
    if caller_of(request).blocked_by == "locked":
        return []
    needs: list[Need] = []
    # The page that reports a broken database or file has the count in its header too, so it must not fail here.
    with suppress(DatabaseError, StoreUnreadable):
        for source in (_requests, _runs, _plans, _goals):
            needs += source(request)
    return needs


def _requests(request: HttpRequest) -> Iterator[Need]:
    chats = [turn.turn.conversation for turn in under_way() if turn.turn.conversation.purpose == "chat"]
    for chat in chats if caller_of(request).sees_private else ():
        url = route_url(request, "chat", chat.presentation, c=chat.id)
        for asked in waiting_requests(chat.id):
            yield Need(asked["kind"].capitalize(), chat.title, url, asked["message"])


def _runs(request: HttpRequest) -> Iterator[Need]:
    for run in open_runs_for(caller_of(request)):
        url = route_url(request, "run", run.presentation, run.id)
        for asked in waiting_requests(run.conversation_id):
            yield Need(asked["kind"].capitalize(), run.title, url, asked["message"])
        if not run.is_live:
            yield Need(
                "Run to review" if run.state == State.REVIEW else f"Run {run.state}", run.title, url, run.reason
            )


def _plans(request: HttpRequest) -> Iterator[Need]:
    caller = caller_of(request)
    for planning in selectors.plannings_for(caller).filter(state=Planning.State.WAITING)[:MOST_OF_A_KIND]:
        url = route_url(request, "planning", planning.presentation, planning.id)
        yield Need("Planning", str(planning), url, planning.problem or "The agent has questions for you.")
    for draft_id, title in selectors.drafts_for(caller).values_list("id", "plan__title")[:MOST_OF_A_KIND]:
        yield Need("Draft", str(title), page_url(request, "preview", draft_id))


def _goals(request: HttpRequest) -> Iterator[Need]:
    store = selectors.store_for(caller := caller_of(request))
    for report in selectors.reports_for(caller)[:MOST_OF_A_KIND]:
        mission = store.missions.get(report.mission_id)
        if mission and (goal := mission.find_goal(report.goal_id)) and not goal.done:
            yield Need("Reported as ready", goal.title, goal_url(request, store, mission.id, goal.id), report.note)
    if (mission := store.active) and awaits_verdict(mission):
        yield Need("Verdict", mission.title, page_url(request, "board"), "Was the outcome achieved?")
    elif mission and not mission.verdict:
        yours = [goal for goal in mission.goals if goal.is_human and not goal.done]
        for goal in yours[:1]:
            yield Need("Your next goal", goal.title, goal_url(request, store, mission.id, goal.id), goal.done_when)
