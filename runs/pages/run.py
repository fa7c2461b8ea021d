import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from chat.panel import log_for
from core.caller import caller_of
from core.errors import NotFound
from missions.document import Mission
from missions.pages.editor_form import checks_text
from missions.pages.goals import goal_url
from missions.selectors import store_for
from runs import selectors
from runs.assignments import contract
from runs.assignments.goal import has_changed
from runs.machine import State
from runs.models import Run
from runs.pages.review import review_of
from runs.pages.trying import trying_for
from runs.places.blocks import blocks_of
from runs.places.kept import kept_copy
from runs.review.foundations import unready_foundations
from runs.review.stack import review_stack
from runs.review.warnings import warnings_now

MOST_TO_REMEMBER = 2


def run(request: HttpRequest, agent: Presentation, run_id: UUID) -> HttpResponse:
    caller = caller_of(request)
    shown = selectors.run_for(caller, run_id)
    store = store_for(caller)
    mission = store.missions.get(shown.mission_id)
    goal = mission.find_goal(shown.goal_id) if mission else None
    latest = selectors.latest_runs(caller, shown.mission_id)
    stack = review_stack(mission, latest) if mission else []
    foundations = selectors.foundations_of(shown) if shown.is_open and not caller.demo else []
    dependants = [] if caller.demo else selectors.dependants_of(shown)
    consent = None if caller.demo else selectors.consent_for(shown).select_related("autopilot").first()
    goal_changed = bool(goal and has_changed(goal, since=shown))
    has_both_sides = bool(shown.remarks.warnings_about("clash_unresolved"))
    is_goal_gone = bool(shown.goal_id) and not goal
    warnings = warnings_now(shown)
    by_code = {one["code"]: one["message"] for one in warnings}
    change_of_branch = by_code.get("branch_changed", "")
    older_work = by_code.get("built_on_older_work", "")
    review = None if shown.is_live else review_of(request, shown)
    terms = shown.instructions.contract
    context = {
        "run": shown,
        "mission": mission,
        "goal": goal,
        "goal_changed": goal_changed,
        "back_url": goal and goal_url(request, store, shown.mission_id, shown.goal_id),
        "mission_url": mission and goal_url(request, store, shown.mission_id, goal_id=""),
        "is_latest": latest.get(shown.goal_id) == shown,
        "stack": stack,
        "place_in_stack": shown in stack and stack.index(shown) + 1,
        "next_review": _after(shown, stack),
        "just_accepted": _just_accepted(request),
        "foundations": foundations,
        "unready": unready_foundations(shown, latest.values()),
        "dependants": dependants,
        "confirms_dependants": bool(dependants),
        "has_both_sides": has_both_sides,
        "is_goal_gone": is_goal_gone,
        "warnings": warnings,
        "change_of_branch": change_of_branch,
        "accept_needs_confirming": any(
            (goal_changed, is_goal_gone, foundations, has_both_sides, change_of_branch, older_work)
        ),
        "older_work": older_work,
        "to_remember": _to_remember(shown, mission),
        "is_piloted": bool(shown.consent and (caller.demo or consent)),
        "autopilot_is_on": caller.demo or bool(consent and consent.autopilot.is_on),
        "terms": [(label, terms[field]) for field, label in contract.LABELS.items() if field in terms],
        "checks": checks_text([check.command for check in shown.verification.typed_checks]),
        "same_again": json.dumps(_request_for_another(shown)),
        "review": review,
        "trying": None if caller.demo else trying_for(shown, mission),
        "can_be_accepted_anyway": shown.is_in_hand and (shown.is_halted or shown.verification.has_failed),
        "are_snapshots_lost": shown.has_result and not shown.is_live and not review,
        "kept_copy": kept_copy(shown),
        "blocks": blocks_of(shown) if shown.is_open else [],
        "panel": None if caller.demo else log_for(request, shown.conversation),
    }
    return render(request, "runs/run.html", context)


def _to_remember(run: Run, mission: Mission | None) -> list[str]:
    """The last few things that the operator told it, which the mission's facts do not have."""
    if not mission or run.state not in (State.RUNNING, State.QUEUED, State.REVIEW, State.ACCEPTED):
        return []
    return [text for text in dict.fromkeys(run.feedback.corrections) if text not in mission.facts][-MOST_TO_REMEMBER:]


def _just_accepted(request: HttpRequest) -> Run | None:
    """The run from which "Accept and next" has led here. Its checks may still be running, and may yet fail."""
    with suppress(ValueError, NotFound):
        return selectors.run_for(caller_of(request), UUID(request.GET.get("after", "")))
    return None


def _after(shown: Run, stack: list[Run]) -> Run | None:
    """Accepting a run accepts those that it builds on too."""
    gone = {str(shown.id), *(foundation["run"] for foundation in shown.stacking.builds_on)}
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
        "branch": like.branch,
        "prompt": like.instructions.prompt or None,
        "contract": like.instructions.contract,
        "setup": like.verification.setup and like.verification.setup.command,
        "checks": [check.command for check in like.verification.typed_checks],
        "earlierChecks": like.verification.keeps_earlier_checks,
        "examiner": like.examiner and asdict(like.examiner),
        "checkFirst": like.verification.check_first,
        "maxTurns": like.budget.max_turns,
        "maxMinutes": like.budget.max_minutes,
        "maxCostUsd": like.budget.max_cost_usd,
        "permissions": like.terms.permissions,
        "network": like.terms.network,
        "alsoWritable": like.terms.also_writable,
    }
