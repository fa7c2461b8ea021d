import json
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.graphs import add, built, graph_file_in, settled, workshop_in
from tests.support.http import refusal
from tests.support.server import wait_until


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_folder_is_built_rebuilt_and_removed_without_being_touched(app, tmp_path):
    source = workshop_in(tmp_path)
    project = built(app, source)
    assert project["state"] == "ready"
    assert project["name"] == "workshop"
    assert project["nodeCount"] > 20
    assert project["droppedLinkCount"] == 0

    (source / "extra.py").write_text("def extra():\n    return 1\n")
    before = contents(source)
    assert app.operator.post(f"/__graphs/{project['id']}/rebuild").status_code == 202
    assert settled(app, project)["nodeCount"] == project["nodeCount"] + 2

    assert app.operator.delete(f"/__graphs/{project['id']}").json() == {"ok": True}
    assert contents(source) == before
    assert list((app.state / "graphs").iterdir()) == []
    assert refusal(app.operator.get(f"/__graphs/{project['id']}")) == (404, "not_found")


def test_graph_outlives_its_source(app, tmp_path):
    project = built(app, source := workshop_in(tmp_path))

    shutil.rmtree(source)

    assert refusal(app.operator.post(f"/__graphs/{project['id']}/rebuild")) == (409, "wrong_state")
    page = app.operator.get("/knowledge-graph").text
    assert "source has gone away" in page
    assert "BookingOffice" in page
    assert "BookingOffice" not in app.visitor.get("/knowledge-graph").text


def test_folder_with_no_code_fails_and_says_so(app, tmp_path):
    (tmp_path / "photo.bin").write_bytes(b"\0")

    project = built(app, tmp_path)

    assert project["state"] == "failed"
    assert "found no code" in project["problem"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Nothing is there"),
        ("folder", "empty"),
        (b"not json", "not valid JSON"),
        (b'{"title": "a plan"}', "no graph"),
        (b'{"nodes": [7], "links": []}', "no nodes"),
        (b"[" * 100_000, "nested too deeply"),
        (201 * 10**6, "over 200 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_source_gets_a_clear_error_and_leaves_nothing(app, tmp_path, content, cause):
    path = tmp_path / "source"
    if content == "folder":
        path.mkdir()
    elif content:
        with path.open("wb") as file:
            file.write(content) if isinstance(content, bytes) else file.truncate(content)

    response = add(app, path)

    assert refusal(response) == (400, "invalid_payload")
    assert cause in response.json()["error"]
    assert app.operator.get("/__graphs").json()["projects"] == []


def test_graph_from_another_program_reads_the_same(app, tmp_path):
    foreign = {"Nodes": [{"ID": 1, "Label": "A"}, {"id": 2}, {"id": 2}], "edges": [{"source": 1.0, "target": "2"}, {}]}
    (tmp_path / "theirs.json").write_text(json.dumps(foreign, indent=1), encoding="utf-16", newline="\r\n")

    project = built(app, tmp_path / "theirs.json")

    assert (project["nodeCount"], project["edgeCount"], project["communityCount"]) == (2, 1, 1)


def test_links_that_join_no_two_nodes_are_counted_for_the_operator(app, tmp_path):
    links = [{"from": "a", "to": "b"}, {"from": "a", "to": "gone"}, {"head": "a", "tail": "b"}]
    (tmp_path / "theirs.json").write_text(json.dumps({"nodes": [{"id": "a"}, {"id": "b"}], "links": links}))

    project = built(app, tmp_path / "theirs.json")

    assert project["edgeCount"] == 1
    assert project["droppedLinkCount"] == 2
    assert "2 links were left out" in app.operator.get("/knowledge-graph").text


def test_communities_are_shown_with_the_names_beside_the_graph(app, tmp_path):
    (tmp_path / ".graphify_labels.json").write_text('{"0": "Bakery"}')

    built(app, graph_file_in(tmp_path))

    assert "Bakery" in app.operator.get("/knowledge-graph").text


def test_without_graphify_the_page_says_how_to_add_it_and_a_graph_still_imports(app, settings, tmp_path):
    settings.PROGRAMS = {**settings.PROGRAMS, "MISSION_CONTROL_GRAPHIFY_BIN": str(tmp_path / "absent")}

    assert refusal(add(app, workshop_in(tmp_path))) == (503, "graphify_unavailable")
    assert "Add it with" in app.operator.get("/knowledge-graph").text
    assert built(app, graph_file_in(tmp_path))["state"] == "ready"


def test_doctor_says_that_graphify_is_missing(own_server, tmp_path):
    server = own_server(env={"MISSION_CONTROL_GRAPHIFY_BIN": str(tmp_path / "absent")})

    assert "graphify: not installed" in server.run("doctor").stdout


def test_build_shows_progress_and_ends_on_cancel_or_a_crash(own_server, tmp_path):
    (slow := tmp_path / "slow").write_text("#!/bin/sh\necho '  AST extraction: 100/974 uncached files'\nsleep 120\n")
    slow.chmod(0o755)
    server = own_server(env={"MISSION_CONTROL_GRAPHIFY_BIN": str(slow)}).start()
    project = add(server, workshop_in(tmp_path)).json()["project"]
    address = f"/__graphs/{project['id']}"
    wait_until(lambda: server.operator.get(address).json()["project"]["progress"] == "Read 100 of 974 files")

    assert server.operator.post(f"{address}/cancel").json()["project"]["state"] == "failed"
    assert psutil.Process(server.process.pid).children() == []

    server.operator.post(f"{address}/rebuild")
    server.stop(signal.SIGKILL)
    assert "server stopped" in settled(server.start(), project)["problem"]


def test_server_imports_no_heavy_library_and_the_board_loads_no_graph_script(server):
    heavy = {"networkx", "numpy", "mcp", "drf_spectacular", "markdown_it"}
    probe = f"import config.asgi, config.urls, sys; print({heavy} & sys.modules.keys())"
    env = {**server.env, "DJANGO_SETTINGS_MODULE": "config.settings"}

    assert subprocess.run([sys.executable, "-c", probe], env=env, capture_output=True, text=True).stdout == "set()\n"
    assert "graph.js" not in server.operator.get("/agents/hermes").text
