"""The graph of all of Django: the board during its build, and then each view."""

import shutil
import statistics
import time
from functools import partial
from pathlib import Path

import django

from tests.benchmarks.rows import Row, median_milliseconds
from tests.support.graphs import add
from tests.support.plans import make_store
from tests.support.server import Server

VIEWS = (
    "",
    "page=10",
    "community=0",
    "community=0&page=3",
    "node=django_db",
    "node=django_conf&page=5",
    "q=e",
    "q=query",
)


def measure(folder):
    server = Server(folder)
    server.write(make_store(100))
    server.start()
    try:
        yield from build(server)
        views = [partial(server.operator.get, f"/knowledge-graph?{query}") for query in VIEWS]
        slowest = max(median_milliseconds(*views, rounds=15, warm_up=0))
        heaviest = max(len(view().content) for view in views) / 1000
        yield Row("Slowest graph view", f"{slowest:.0f} ms", "", "under 300 ms", slowest < 300)
        yield Row("Heaviest graph view, unpacked", f"{heaviest:.0f} KB", "", "under 300 KB", heaviest < 300)
    finally:
        server.stop()


def build(server):
    # A copy, since graphify skips the ignored folder that Django is installed in.
    source = shutil.copytree(Path(django.__file__).parent, server.folder / "django")
    board = partial(server.operator.get, "/agents/hermes")
    (idle,) = median_milliseconds(board, rounds=30)
    began, during = time.perf_counter(), []
    project = add(server, source).json()["project"]
    while project["state"] == "building":
        during += median_milliseconds(board, rounds=1, warm_up=0)
        time.sleep(0.25)
        project = server.operator.get(f"/__graphs/{project['id']}").json()["project"]
    assert project["state"] == "ready", project
    yield Row(f"Graph of Django, {project['nodeCount']:,} nodes", f"built in {time.perf_counter() - began:.0f} s")
    measured = f"{statistics.median(during):.0f} ms, slowest {max(during):.0f}"
    yield Row("The board meanwhile", measured, f"idle {idle:.0f} ms", "under 300 ms", max(during) < 300)
