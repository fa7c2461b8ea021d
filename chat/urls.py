from typing import Any

from chat import pages
from chat.api import streams, views
from chat.graphs import api as graphs
from chat.graphs.pages import graph
from chat.memory.pages import memory
from chat.sockets import TurnConsumer
from core.routes import page_path, rest_path

TURN = "__hermes_chat/turns/<uuid:turn_id>"
PROJECT = "__graphs/<uuid:project_id>"

urlpatterns = [
    page_path("agents/<agent:agent>/chat", pages.chat, name="chat"),
    page_path("agents/<agent:agent>/sessions", pages.sessions, name="sessions"),
    page_path("agents/<agent:agent>/memory", memory, name="memory"),
    page_path("turns/<uuid:turn_id>/<slug:name>/<int:number>", pages.fold_group, name="turn-group"),
    page_path("turns/<uuid:turn_id>/<slug:name>/item/<int:number>", pages.fold_item, name="turn-item"),
    rest_path(f"{TURN}/stop", views.stop_turn, name="turn-stop"),
    rest_path(f"{TURN}/answer", views.answer_request, name="turn-answer"),
    rest_path("__hermes_rules", views.rule_list),
    rest_path("__hermes_rules/<uuid:rule_id>", views.remove_rule, name="rule"),
    rest_path("__hermes_image_upload", views.upload_image, name="image-upload"),
    rest_path("__hermes_image/<slug:image_id>", views.image, name="image"),
    rest_path("__hermes_sessions", views.session_list),
    rest_path("__hermes_session", views.session_detail),
    rest_path("__hermes_session/delete", views.delete_session, name="conversation-delete"),
    page_path("knowledge-graph", graph, name="graph"),
    rest_path("__graphs", graphs.project_list, graphs.add, name="graphs"),
    rest_path(PROJECT, graphs.project_detail, graphs.remove, name="graph-record"),
    rest_path(f"{PROJECT}/rebuild", graphs.rebuild, name="graph-rebuild"),
    rest_path(f"{PROJECT}/cancel", graphs.cancel, name="graph-cancel"),
]

streams_by_route: dict[str, Any] = {
    "__hermes_chat": streams.ChatConsumer.as_asgi(),
    f"{TURN}/events": streams.ReplayConsumer.as_asgi(),
}
sockets_by_route: dict[str, Any] = {f"{TURN}/live": TurnConsumer.as_asgi()}
