"""A mission's branch: its card on the board, and the page with all of its changes."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core.caller import Caller, caller_of
from core.errors import NotFound
from core.pages import number_in, route_url
from missions.document import Mission
from missions.pages.goals import goal_url
from missions.selectors import store_for
from runs import selectors
from runs.branches.description import description_of
from runs.branches.selectors import BranchState, branch_chosen, branch_state, state_or_problem
from runs.pages.review import FILES_TO_A_PAGE, OPEN_DIFFS, ROWS_AT_ONCE
from runs.review.comparison import FileChange
from runs.review.diffs import rows_of


def card_for(caller: Caller, mission: Mission) -> dict[str, Any] | None:
    if not (chosen := branch_chosen(caller, mission.id)):
        return None
    state, problem = state_or_problem(chosen)
    return {
        "chosen": chosen,
        "state": state,
        "problem": problem,
        "description": state and description_of(mission, chosen),
        "merging": selectors.open_runs().filter(mission_id=mission.id, goal_id="", task=None).first(),
    }


def branch(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller = caller_of(request)
    store = store_for(caller)
    mission = store.mission(request.GET.get("mission"))
    card = card_for(caller, mission)
    back_url = goal_url(request, store, mission.id, goal_id="")
    context: dict[str, Any] = {"mission": mission, "card": card, "back_url": back_url}
    if card and (state := card["state"]):
        changes = state.changes()
        page = Paginator(changes, FILES_TO_A_PAGE).get_page(number_in(request, "page") or 1)
        context |= {
            "page": page,
            "files": [(change, _url_of(request, agent, state, change)) for change in page],
            "open_files": OPEN_DIFFS,
            "totals": {name: sum(getattr(change, name) or 0 for change in changes) for name in ("added", "removed")},
        }
    return render(request, "runs/branch/branch.html", context)


def part(request: HttpRequest, agent: Presentation, key: str) -> HttpResponse:
    """What is inside one file's fold."""
    state = branch_state(store_for(caller_of(request)).mission(request.GET.get("mission")).id)
    if not (change := next((one for one in state.changes() if one.key == key), None)):
        raise NotFound("The branch does not change that file; load its page again.")
    first_row = number_in(request, "row")
    rows, has_more = rows_of(state.patch(change), change.path, start=first_row, most=ROWS_AT_ONCE)
    more_url = _url_of(request, agent, state, change, row=first_row + ROWS_AT_ONCE) if has_more else ""
    return render(request, "runs/branch/_part.html", {"change": change, "rows": rows, "more_url": more_url})


def _url_of(request: HttpRequest, agent: Presentation, state: BranchState, change: FileChange, row: int = 0) -> str:
    query = {"mission": state.chosen.mission_id, "row": row or None, "v": change.version}
    return route_url(request, "branch-part", agent, change.key, **query)
