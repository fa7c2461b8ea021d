from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core.caller import caller_of
from missions import selectors
from missions.pages.goals import goals_view

MISSIONS_PER_PAGE = 12


def archive(request: HttpRequest, agent: Presentation) -> HttpResponse:
    store = selectors.store_for(caller_of(request))
    search = request.GET.get("q", "").strip()
    paginator = Paginator(selectors.archived_missions(store, search=search), MISSIONS_PER_PAGE)
    verdicts = [mission.verdict.achieved for mission in store.missions.values() if mission.verdict]
    context = {
        "store": store,
        "search": search,
        "page": paginator.get_page(request.GET.get("page")),
        "record": {"achieved": sum(verdicts), "judged": len(verdicts)},
    }
    return render(request, "missions/archive.html", context)


def mission(request: HttpRequest, agent: Presentation) -> HttpResponse:
    store = selectors.store_for(caller_of(request))
    shown = store.mission(request.GET.get("id"))
    view = goals_view(request, shown, as_grid=True)
    context = {"store": store, "mission": shown, "is_in_progress": store.is_in_progress(shown), "view": view}
    return render(request, "missions/mission.html", context)


def backups(request: HttpRequest, agent: Presentation) -> HttpResponse:
    return render(request, "missions/backups.html")
