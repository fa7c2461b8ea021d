from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from config.errors import answering_refusals
from config.server.compression import compressed
from core.live import LiveConsumer

django_application = get_asgi_application()

# These need the models, which the line above has loaded.
from chat import urls as chat  # noqa: E402
from config.gate.middleware import Gate  # noqa: E402


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


def _router(by_route: dict[str, Any], otherwise: Any) -> URLRouter:
    routes: list[Any] = [*(path(route, app) for route, app in by_route.items()), re_path("", otherwise)]
    return URLRouter(routes)


streams = {route: answering_refusals(app) for route, app in chat.streams_by_route.items()}
sockets = {"__live": LiveConsumer.as_asgi(), **chat.sockets_by_route}

application = Gate(
    ProtocolTypeRouter(
        {"http": _router(streams, compressed(django_application)), "websocket": _router(sockets, _no_such_socket)}
    )
)
