"""A model server on loopback that says what a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

from tests.support.model.protocols import BY_PATH
from tests.support.model.script import Script, Step

MODELS = ("scripted-1", "scripted-2")
# Hermes reports a cost only for a model whose price it knows. Each call of this one costs a cent.
PRICED_MODEL = {"id": "scripted-priced", "pricing": {"prompt": "0.00001", "completion": "0"}}


def _limit_headers(resets_at):
    if not resets_at:
        return []
    limit = {"status": "rejected", "reset": int(resets_at.timestamp()), "representative-claim": "five_hour"}
    return [(f"anthropic-ratelimit-unified-{name}", str(value)) for name, value in limit.items()]


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def do_GET(self):
        if self.path == "/v1/models":
            models = [*({"id": name} for name in MODELS), PRICED_MODEL]
            return self._send(200, {"data": [model | {"context_length": 200_000} for model in models]})
        if page := self.server.script.pages.get(self.path):
            return self._send_bytes(200, *page)
        return self._fail(404)

    def do_HEAD(self):
        self._send_bytes(200, "application/octet-stream", b"")

    def do_CONNECT(self):
        # It is also the agents' proxy, so that nothing they try leaves the machine.
        self._fail(403)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        if (protocol := BY_PATH.get(self.path.partition("?")[0])) is None:
            return self._fail(404)
        step = self._step(protocol, protocol.read(body))
        if step.status:
            return self._fail(step.status, _limit_headers(step.resets_at))
        if not body.get("stream"):
            return self._send(200, protocol.whole(step, body))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        with suppress(ConnectionError):
            for piece in protocol.stream(step, body):
                self.wfile.write(piece.encode())
        return None

    def _step(self, protocol, request):
        if request.kind in ("title", "approval"):
            return Step("ESCALATE" if request.kind == "approval" else f"Title {uuid4().hex[:6]}")
        answer = self.server.script.answer(request)
        if request.kind != "judge":
            return answer
        return Step(status=400) if answer == "error" else protocol.verdict(answer)

    def _fail(self, status, headers=()):
        kind = "authentication_error" if status == 401 else "api_error"
        self._send(
            status, {"type": "error", "error": {"type": kind, "message": f"Scripted failure {status}"}}, headers
        )

    def _send(self, status, payload, headers=()):
        self._send_bytes(status, "application/json", json.dumps(payload).encode(), headers)

    def _send_bytes(self, status, content_type, data, headers=()):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            for header in headers:
                self.send_header(*header)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)


class Model(Script):
    def __init__(self):
        super().__init__()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.script = self
        # What it answers as a proxy: a type and bytes, by URL.
        self.pages = {}
        self._server.socket.listen(64)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.reset()
        self._server.shutdown()
        self._server.server_close()
