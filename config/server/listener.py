"""daphne behind one small typed module. Importing it installs Twisted's reactor."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from typing import Any

from daphne.server import Server, reactor, twisted_loop
from django.core.management import CommandError
from twisted.internet.defer import Deferred

from config.server.body_limit import LimitedRequest, LimitedSocket
from config.server.pacing import is_piece_of_download, waiting_for_reader
from core import background

HOST = "127.0.0.1"

Step = Callable[[], Coroutine[Any, Any, None]]


class _Server(Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]
    on_stop: Step

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.ws_factory.protocol = LimitedSocket
        build_protocol = self.http_factory.buildProtocol

        def build_limited_protocol(address: Any) -> Any:
            protocol = build_protocol(address)
            protocol.requestFactory = LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_limited_protocol

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # daphne drops only the first piece of the body from its answer to a HEAD.
        if message["type"] == "http.response.body" and protocol.method == b"HEAD":
            message = message | {"body": b""}
        async with waiting_for_reader(protocol) if is_piece_of_download(protocol, message) else nullcontext():
            await super().handle_reply(protocol, message)

    def listen_error(self, failure: Any) -> None:
        # daphne would log this and exit with status 0.
        self.listen_failure = failure.value
        self.stop()

    def kill_all_applications(self) -> Any:
        # Ours goes first, or each cancelled stream would look like a caller who hung up.
        stopping = Deferred.fromFuture(asyncio.ensure_future(self.on_stop()))
        return stopping.addBoth(lambda _: self._cancel_applications())

    def _cancel_applications(self) -> Any:
        # daphne's own fails on a connection that has no application, such as a refused upload.
        self.connections = {
            protocol: details for protocol, details in self.connections.items() if "application_instance" in details
        }
        return super().kill_all_applications()


def listen(application: Any, *, port: int, on_ready: Callable[[int], None], on_start: Step, on_stop: Step) -> None:
    """Serve until a signal arrives. `on_ready` gets the real port once it is bound."""
    server: _Server = _Server(
        application,
        endpoints=[f"tcp:port={port}:interface={HOST}"],
        ready_callable=lambda: on_ready(server.listening_addresses[0][1]),
        websocket_timeout=-1,
        websocket_max_message_size=4096,
        server_name="mission-control",
    )
    server.on_stop = on_stop
    reactor.callLater(0, lambda: background.spawn(on_start()))
    # Closing the terminal is a shutdown like any other, unless nohup has said otherwise.
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: reactor.callFromThread(reactor.stop))
    server.run()
    # A view's thread may still be waiting for something that it asked of the loop, and Python will not exit before
    # that thread does. So the loop runs on, in a thread that does not itself hold up the exit.
    threading.Thread(target=twisted_loop.run_forever, name="last requests", daemon=True).start()
    if server.abort_start:
        reason = os.strerror(server.listen_failure.socketError.errno).lower()
        raise CommandError(f"Cannot listen on port {port}: {reason}. Choose another with --port.")
