"""The real ASGI app, gate included, inside the test's own process. A test may patch it, and reach into it."""

import asyncio
import queue
import threading

import httpx
from django.conf import settings

from config.asgi import application
from config.gate.credentials import OPERATOR_TOKEN
from core import background
from core.tokens import agent_token_issue
from tests.support.instance import Instance
from tests.support.server import TOKEN_HEADER

PORT = 8081
WAIT_SECONDS = 60


class App(Instance):
    url, port, token = f"http://127.0.0.1:{PORT}", PORT, OPERATOR_TOKEN
    unlock_url = f"{url}/unlock?token={token}"

    def __init__(self):
        self.state, self.file = settings.STATE_DIR, settings.MISSIONS_FILE
        self.loop = asyncio.new_event_loop()
        self._transport = _Transport(self.loop)
        threading.Thread(target=self.loop.run_forever, name="server's loop", daemon=True).start()
        self.operator, self.visitor = self.client(self.token), self.client()
        self.agent_token = agent_token_issue(expires_at=None)
        self.agent = self.client(self.agent_token)

    def client(self, token=None):
        headers = {TOKEN_HEADER: token} if token else {}
        return httpx.Client(base_url=self.url, headers=headers, transport=self._transport, trust_env=False)

    def finish_requests(self):
        """Hangs up on each request and waits for it, since Django still uses the database after it has answered."""
        while self._transport.exchanges:
            exchange = self._transport.exchanges.pop()
            exchange.close()
            assert exchange.ended.wait(WAIT_SECONDS), "a request went on after its client had hung up"

    def on_loop(self, coroutine):
        """Runs it on the server's loop, and gives its result."""
        return asyncio.run_coroutine_threadsafe(background.to_the_end(coroutine), self.loop).result(WAIT_SECONDS)


class _Transport(httpx.BaseTransport):
    """httpx's own ASGI transport waits for a whole body, and so cannot follow a turn."""

    def __init__(self, loop):
        self._loop, self.exchanges = loop, []

    def handle_request(self, request):
        self.exchanges.append(exchange := _Exchange(self._loop, request))
        start = exchange.sent.get(timeout=WAIT_SECONDS)
        return httpx.Response(start["status"], headers=start["headers"], stream=exchange)


class _Exchange(httpx.SyncByteStream):
    def __init__(self, loop, request):
        self.sent, self._received, self._loop = queue.Queue(), asyncio.Queue(), loop
        self.ended = threading.Event()
        self._received.put_nowait({"type": "http.request", "body": request.read()})
        scope = {
            "type": "http",
            "method": request.method,
            "path": request.url.path,
            "query_string": request.url.query,
            "headers": [(name.lower(), value) for name, value in request.headers.raw],
            "client": ("127.0.0.1", 50000),
            "server": ("127.0.0.1", PORT),
        }
        loop.call_soon_threadsafe(background.spawn, self._serve(scope))

    async def _serve(self, scope):
        try:
            await application(scope, self._received.get, self._send)
        finally:
            self.ended.set()

    async def _send(self, message):
        self.sent.put(message)

    def __iter__(self):
        while True:
            message = self.sent.get(timeout=WAIT_SECONDS)
            yield message.get("body", b"")
            if not message.get("more_body"):
                return

    def close(self):
        self._loop.call_soon_threadsafe(self._received.put_nowait, {"type": "http.disconnect"})
