from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.health import health_of
from agents.presentation import AGENTS, Presentation
from core import git
from core.caller import caller_of
from core.confinement import methods
from core.folders import folder_proposed_for, path_as_typed
from core.redaction import show_controls
from missions.context import context_for
from missions.pages.editor_form import checks_text
from missions.pages.goals import goal_url
from missions.plans.limits import RUBRIC
from missions.selectors import store_for
from runs import selectors
from runs.actions.starting import run_locking, runnable, usual_place_of
from runs.assignments import contract
from runs.assignments.goal import feedback_on_earlier_runs
from runs.assignments.mission_work import work_of
from runs.limits import RUN_LIMITS
from runs.models.examination import Examiner
from runs.models.parts import Terms
from runs.pages.folder import destination_for

ATTENDED = "This goal acts outside the folder, so stay at hand while it runs."


def run_form(request: HttpRequest, agent: Presentation) -> HttpResponse:
    caller = caller_of(request)
    store = store_for(caller)
    mission = store.mission(request.GET.get("mission"))
    goal = runnable(mission, request.GET.get("goal", ""))
    prompt, terms = contract.proposed(mission, goal)
    latest = selectors.latest_runs(caller, mission.id).get(goal.id)
    why_unconfined = ATTENDED if goal.attended else methods.why_unavailable()
    context = {
        "mission": mission,
        "goal": goal,
        "back_url": goal_url(request, store, mission.id, goal.id),
        "open_run": latest if latest and latest.is_open else None,
        "health": health_of(agent),
        "workspace": mission.workspace,
        "without_git": git.why_unavailable(),
        "prompt": prompt,
        "terms": [(field, label, terms.get(field, "")) for field, label in contract.LABELS.items()],
        "setup": show_controls(mission.setup),
        "checks": show_controls(checks_text(list(goal.checks))),
        "promisers": [agent],
        "chosen": Terms(),
        "examiner": Examiner(),
        "all_agents": AGENTS.values(),
        "place": usual_place_of(goal),
        "is_confined": not why_unconfined,
        "why_unconfined": why_unconfined,
        "limits": RUN_LIMITS,
        "rubric": RUBRIC,
    }
    if caller.sees_private:
        context |= {
            "workspace": mission.workspace or path_as_typed(folder_proposed_for(mission.title)),
            "chosen": selectors.terms_last_chosen_in(mission.id),
            "locking": mission.workspace and run_locking(Path(mission.workspace)),
            "context": context_for(mission, goal, work_of(mission)),
            "feedback": feedback_on_earlier_runs(mission, goal),
            **destination_for(caller, mission, mission.workspace),
        }
        if goal.attended:
            context["goes_to_branch"] = False
    return render(request, "runs/form.html", context)
