import json
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from chat.panel import log_for
from core.caller import caller_of
from missions.pages.editor_form import checks_text
from missions.pages.goals import goal_url
from missions.selectors import store_for
from runs import selectors
from runs.assignments import contract
from runs.assignments.goal import has_changed
from runs.models import Run
from runs.pages.review import review_of
from runs.places.blocks import blocks_of
from runs.review.foundations import unready_foundations
from runs.review.stack import review_stack


def run(request: HttpRequest, agent: Presentation, run_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    shown, store = selectors.run_for(caller, run_id), store_for(caller)
    mission = store.missions.get(shown.mission_id)
    goal = mission and mission.find_goal(shown.goal_id)
    panel = None if caller.demo else log_for(request, shown.conversation)
    latest = selectors.latest_runs(caller, shown.mission_id)
    stack = review_stack(mission, latest) if mission else []
    is_real_and_open = shown.is_open and not caller.demo
    dependants = selectors.dependants_of(shown) if is_real_and_open else []
    context = {
        "stack": stack,
        "place_in_stack": shown in stack and stack.index(shown) + 1,
        "next_review": _after(shown, stack),
        "foundations": selectors.foundations_of(shown) if is_real_and_open else [],
        "unready": unready_foundations(shown, latest.values()),
        "dependants": dependants,
        "confirms_dependants": bool(dependants),
        "is_piloted": shown.consent and (caller.demo or selectors.consent_for(shown).exists()),
        "run": shown,
        "mission": mission,
        "goal": goal,
        "goal_changed": goal and has_changed(goal, since=shown),
        "is_latest": latest.get(shown.goal_id) == shown,
        "back_url": goal and goal_url(request, store, shown.mission_id, shown.goal_id),
        "mission_url": goal and goal_url(request, store, shown.mission_id, goal_id=""),
        "terms": [
            (label, shown.contract[field]) for field, label in contract.LABELS.items() if field in shown.contract
        ],
        "checks": checks_text([check["command"] for check in shown.checks]),
        "same_again": json.dumps(_request_for_another(shown)),
        "review": None if shown.is_live else review_of(request, shown),
        "blocks": blocks_of(shown) if shown.is_open else [],
        "panel": panel,
    }
    return render(request, "runs/run.html", context)


def _after(shown: Run, stack: list[Run]) -> Run | None:
    """Accepting a run accepts those that it builds on too."""
    gone = {str(shown.id), *(foundation["run"] for foundation in shown.builds_on)}
    return next((other for other in stack if str(other.id) not in gone), None)


def _request_for_another(like: Run) -> dict[str, Any]:
    return {
        "missionId": like.mission_id,
        "goalId": like.goal_id,
        "agent": like.agent,
        "model": like.model or None,
        "persona": like.persona_id,
        "workspace": like.workspace,
        "place": like.place,
        "prompt": like.prompt or None,
        "contract": like.contract,
        "setup": like.setup and like.setup["command"],
        "checks": [check["command"] for check in like.checks],
        "checkFirst": like.check_first,
        "maxTurns": like.max_turns,
        "maxMinutes": like.max_minutes,
        "maxCostUsd": like.max_cost_usd,
        "permissions": like.permissions,
        "network": like.network,
        "alsoWritable": like.also_writable,
    }
