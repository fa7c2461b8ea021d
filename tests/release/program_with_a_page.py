"""`mission-control` with one more page, written against the names that docs/chat.md offers."""

from importlib.metadata import entry_points

from django.core.signals import request_started
from django.dispatch import receiver
from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import get_resolver, path, resolve

PAGE = '{% include "chat/_head.html" %}{% include "chat/_panel.html" %}'


def page(request):
    # The chat can be imported only once the program has set Django up.
    from chat.panel import Context, panel_for

    agent = resolve("/agents/hermes/chat").kwargs["agent"]
    context = Context(label="Heron", text="It wades.") if request.GET else Context("Heron", "It wades.")
    return HttpResponse(Template(PAGE).render(RequestContext(request, {"panel": panel_for(request, agent, context)})))


@receiver(request_started)
def add_page(**_):
    request_started.disconnect(add_page)
    get_resolver().url_patterns.append(path("mounted", page))


if __name__ == "__main__":
    entry_points(group="console_scripts")["mission-control"].load()()
