from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from agents.live import LiveConsumer
from config.gate.middleware import Gate
from config.server.compression import compressed


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


socket_routes: list[Any] = [path("__live", LiveConsumer.as_asgi())]  # type: ignore[arg-type]

application = Gate(
    ProtocolTypeRouter(
        {
            "http": compressed(get_asgi_application()),
            "websocket": URLRouter([*socket_routes, re_path("", _no_such_socket)]),  # type: ignore[arg-type, list-item]
        }
    )
)
