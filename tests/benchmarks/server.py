"""Start-up beside a bare Django under daphne, and the board beside the size of the archive."""

import statistics
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPConnection

from tests.benchmarks.rows import Row, median_milliseconds
from tests.benchmarks.store import bare_django, post
from tests.support.plans import make_store
from tests.support.server import Server, wait_until


def measure(folder):
    server = Server(folder / "start")
    server.write(make_store(100))
    # The first start makes the database.
    server.start().stop()
    ours, floor = map(statistics.median, zip(*((our_start(server), bare_start()) for _ in range(15)), strict=True))
    measured = f"{ours:.2f} s ({ours / floor:.2f}x)"
    yield Row("Start to first answer", measured, f"bare Django {floor:.2f} s", "at most 2x", ours / floor <= 2)

    with ExitStack() as stack:
        boards = []
        for count in (10, 1000):
            server = Server(folder / str(count))
            server.write(make_store(count))
            stack.callback(server.start().stop)
            boards.append(partial(server.operator.get, "/agents/hermes"))
        small, large = median_milliseconds(*boards, rounds=100, warm_up=50)
    measured = f"{large:.0f} ms ({large / small:.2f}x)"
    yield Row(
        "The board, 1,000 missions", measured, f"10 missions {small:.0f} ms", "at most 1.5x", large / small <= 1.5
    )


def our_start(server):
    def answers():
        with suppress(ConnectionRefusedError):
            connection = HTTPConnection("127.0.0.1", server.port)
            connection.request("GET", "/__hermes_missions?limit=1")
            return connection.getresponse().status == 200

    began = time.perf_counter()
    server.launch()
    wait_until(answers)
    taken = time.perf_counter() - began
    server.stop()
    return taken


def bare_start():
    began = time.perf_counter()
    with bare_django() as connection:
        post(connection, "/", {})
        return time.perf_counter() - began
