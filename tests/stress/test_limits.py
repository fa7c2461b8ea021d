"""Input past each stated limit, under a memory cap."""

import re
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.graphs import add
from tests.support.http import refusal
from tests.support.plans import make_plan

MIB = 2**20


def peak_memory(server):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024


def test_each_limit_refuses_within_a_memory_cap(own_server, tmp_path, size):
    server = own_server().start()
    server.post("create", make_plan())
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_DATA, (400 * MIB,) * 2)
    peak_before = peak_memory(server)

    for route in ("/__hermes_missions/create", "/__hermes_chat", "/__hermes_image_upload"):
        assert refusal(server.operator.post(route, content=b"x" * 9 * MIB)) == (413, "too_large")
        # It may hang up on a sender who will not stop.
        with suppress(httpx.TransportError):
            endless = (b"x" * MIB for _ in range(size(100, 2000)))
            assert refusal(server.visitor.post(route, content=endless)) == (413, "too_large")
    for route in ("/__hermes_missions/create", "/__hermes_chat", "/__hermes_runs"):
        assert refusal(server.operator.post(route, content=b"[" * MIB)) == (400, "invalid_payload")
    for body in ({"title": "x", "mini_goals": [0] * 500_000}, make_plan(title="x" * MIB)):
        assert refusal(server.post("create", body)) == (400, "invalid_payload")
    with (tmp_path / "graph.json").open("wb") as file:
        file.truncate(5000 * MIB)
    assert refusal(add(server, tmp_path / "graph.json")) == (400, "invalid_payload")
    server.write(b'{"missions":' + b"[" * MIB)
    assert "nested too deeply" in server.missions()["error"]
    with server.file.open("wb") as file:
        file.truncate(5000 * MIB)
    assert "64 MiB" in server.missions()["error"]

    assert peak_memory(server) - peak_before < 40 * MIB
    assert "Traceback" not in server.log.read_text()


def test_server_stops_while_views_are_waiting_on_its_loop(own_server, size):
    server = own_server()

    def ask_until_it_has_gone():
        with suppress(httpx.TransportError):
            while True:
                server.visitor.get("/__hermes_status")
                answered.set()

    for _ in range(size(2, 20)):
        server.start()
        answered = threading.Event()
        with ThreadPoolExecutor(8) as pool:
            for _ in range(8):
                pool.submit(ask_until_it_has_gone)
            assert answered.wait(20)
            server.stop()

        assert server.process.returncode == 0
