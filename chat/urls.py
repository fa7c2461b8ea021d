from typing import Any

from django.urls import path

from chat import pages
from chat.api import streams, views
from chat.graphs import api as graphs
from chat.graphs.pages import graph
from chat.sockets import TurnConsumer

TURN = "__hermes_chat/turns/<uuid:turn_id>"
PROJECT = "__graphs/<uuid:project_id>"

urlpatterns = [
    path("agents/<agent:agent>/chat", pages.chat, name="chat"),
    path("agents/<agent:agent>/sessions", pages.sessions, name="sessions"),
    path("turns/<uuid:turn_id>/<slug:name>/<int:number>", pages.fold_group, name="turn-group"),
    path("turns/<uuid:turn_id>/<slug:name>/item/<int:number>", pages.fold_item, name="turn-item"),
    path(f"{TURN}/stop", views.StopView.as_view(), name="turn-stop"),
    path(f"{TURN}/answer", views.AnswerView.as_view(), name="turn-answer"),
    path("__hermes_image_upload", views.ImageUploadView.as_view(), name="image-upload"),
    path("__hermes_image/<slug:image_id>", pages.image, name="image"),
    path("__hermes_sessions", views.SessionListView.as_view()),
    path("__hermes_session", views.SessionView.as_view()),
    path("__hermes_session/delete", views.SessionDeleteView.as_view(), name="conversation-delete"),
    path("knowledge-graph", graph, name="graph"),
    path("__graphs", graphs.ProjectListView.as_view(), name="graphs"),
    path(PROJECT, graphs.ProjectView.as_view(), name="graph-record"),
    path(f"{PROJECT}/rebuild", graphs.RebuildView.as_view(), name="graph-rebuild"),
    path(f"{PROJECT}/cancel", graphs.CancelView.as_view(), name="graph-cancel"),
]

streams_by_route: dict[str, Any] = {
    "__hermes_chat": streams.ChatConsumer.as_asgi(),
    f"{TURN}/events": streams.ReplayConsumer.as_asgi(),
}
sockets_by_route: dict[str, Any] = {f"{TURN}/live": TurnConsumer.as_asgi()}
