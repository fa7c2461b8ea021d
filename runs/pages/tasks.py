from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from chat.models import Rule
from core.caller import caller_of
from runs.documents.search import Search
from runs.selectors import BULKY
from runs.tasks import selectors

TASKS_PER_PAGE = 20


def tasks(request: HttpRequest, agent: Presentation) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    search = Search(text)
    soonest_first = selectors.tasks_for(caller_of(request)).order_by(F("next_at").asc(nulls_last=True), "-created_at")
    found = [task for task in soonest_first if search.finds_in(task.text, task.workspace)]
    page = Paginator(found, TASKS_PER_PAGE).get_page(request.GET.get("page"))
    rows = [
        (task, task.runs.defer(*BULKY).first(), Rule.objects.filter(scope=selectors.rule_scope_of(task)))
        for task in page
    ]
    return render(request, "runs/tasks/tasks.html", {"search": text, "page": page, "rows": rows})
