"""A tick over HTTP, beside a bare locked rewrite of the same file and a trivial DRF call."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial
from http.client import HTTPConnection

from filelock import FileLock

from tests.benchmarks.rows import Row, median_milliseconds
from tests.support.plans import make_store
from tests.support.server import TOKEN_HEADER, Server, wait_until


def measure(folder):
    ticks, sizes = {}, {}
    with bare_django() as floor:
        for count in (10, 100, 1000):
            server = Server(folder / str(count))
            server.write(make_store(count))
            server.start()
            try:
                body = {"goalId": f"g-mission-{count - 1:04}-1"}
                connection = HTTPConnection("127.0.0.1", server.port)
                tick = partial(post, connection, "/__hermes_missions/tick", body, server.token)
                tick()
                copy = folder / f"copy-{count}.json"
                copy.write_bytes(server.file.read_bytes())
                sizes[count] = copy.stat().st_size
                ticks[count], rewrite, call = median_milliseconds(
                    tick, partial(bare_rewrite, copy), partial(post, floor, "/", body), rounds=100
                )
            finally:
                server.stop()
            ratio = ticks[count] / (rewrite + call)
            target = ("at most 1.5x", ratio <= 1.5) if count == 100 else ()
            baseline = f"rewrite {rewrite:.1f} ms + DRF {call:.1f} ms"
            yield Row(f"Tick, {count:,} missions", f"{ticks[count]:.1f} ms ({ratio:.2f}x)", baseline, *target)
    time, size = ticks[1000] / ticks[100], sizes[1000] / sizes[100]
    yield Row("Tick growth, 100 to 1,000", f"{time:.1f}x", f"file {size:.1f}x", "at most the file's", time <= size)


def post(connection, path, body, token=""):
    connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json", TOKEN_HEADER: token})
    assert json.load(connection.getresponse())["ok"]


def bare_rewrite(path):
    with FileLock(f"{path}.lock"), path.with_suffix(".tmp").open("wb") as temporary:
        temporary.write(json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False).encode())
        temporary.flush()
        os.fsync(temporary.fileno())
        path.with_suffix(".tmp").replace(path)


@contextmanager
def bare_django():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "tests.benchmarks.bare_django:application"]
    connection = HTTPConnection("127.0.0.1", port)

    def listening():
        with suppress(ConnectionRefusedError):
            connection.connect()
            return True

    with subprocess.Popen(command, env={}) as process:
        try:
            wait_until(listening)
            yield connection
        finally:
            process.terminate()
