"""Nothing that was acknowledged is lost."""

import json
import random
import resource
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx
import psutil
import pytest

from tests.support.http import refusal
from tests.support.plans import make_plan, make_store
from tests.support.server import wait_until


def titles_in(data):
    return {mission["title"] for mission in json.loads(data)["missions"].values()}


def test_server_killed_again_and_again_during_writes(own_server, size):
    server, acknowledged, numbers, chance = own_server(), set(), count(), random.Random(1)
    server.write(make_store(20))

    def write_until_killed(route):
        with suppress(httpx.TransportError):
            while server.post(route, make_plan(1, title=(title := f"{route} {next(numbers)}"))).is_success:
                acknowledged.add(title)

    for _ in range(size(3, 50)):
        server.start()
        with ThreadPoolExecutor() as pool:
            so_far = len(acknowledged)
            writers = [pool.submit(write_until_killed, route) for route in ("create", "create", "preview")]
            wait_until(lambda so_far=so_far: len(acknowledged) > so_far + 3)
            time.sleep(chance.random() / 10)
            server.stop(signal.SIGKILL)
        assert [writer.exception() for writer in writers] == [None] * 3

    # A kill only sometimes lands in mid-write, so this stands for the file that such a kill leaves.
    server.file.with_name(".missions.json.killed.staged").touch()
    server.start()
    drafts = {json.loads(plan)["title"] for (plan,) in server.sql("SELECT plan FROM missions_draft")}
    assert acknowledged <= titles_in(server.file.read_bytes()) | drafts
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
    assert {path.name for path in server.file.parent.iterdir()} - {"missions.json.lock"} == {"missions.json"}


def test_eight_writers_beside_a_program_that_ignores_the_lock(app, size):
    app.write(make_store(5))

    def write(title):
        assert app.post("create", make_plan(1, title=title)).status_code == 201
        return title

    acknowledged = set()
    with ThreadPoolExecutor(8) as pool:
        for edit in range(size(3, 25)):
            stale = app.stored()
            writes = [pool.submit(write, f"Edit {edit}, write {number}") for number in range(24)]
            # The other program saves its stale copy once some writes have landed, while the rest are under way.
            writes[8].result()
            app.write({**stale, "edited": edit})
            acknowledged |= {one.result() for one in writes}

    app.missions()
    overwritten = acknowledged - titles_in(app.file.read_bytes())
    backed_up = {title for path in app.state.glob("backups/*/*.json") for title in titles_in(path.read_bytes())}
    assert overwritten
    assert overwritten - backed_up == set()


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_full_disk_refuses_each_kind_of_write_and_all_works_again_after(own_rig, tmp_path):
    rig = own_rig()
    server, process = rig.server, psutil.Process(rig.server.process.pid)
    goal_id = server.post("create", make_plan()).json()["mission"]["mini_goals"][0]["id"]
    before = server.file.read_bytes()
    writes = {
        "hermes_missions/tick": {"goalId": goal_id},
        "hermes_missions/preview": make_plan(),
        "hermes_missions/report": {"goalId": goal_id, "note": "Ready"},
        "hermes_plannings": {"input": "A guide", "agent": rig.agent},
        "hermes_chat": {"prompt": "Hello", "agent": rig.agent},
        "graphs": {"path": str(tmp_path)},
    }
    rig.health()

    process.rlimit(resource.RLIMIT_FSIZE, (10, resource.RLIM_INFINITY))
    for route, body in writes.items():
        assert refusal(server.operator.post(f"/__{route}", json=body)) == (507, "write_failed"), route
    assert server.operator.get("/agents/hermes").status_code == 200
    assert server.file.read_bytes() == before

    process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    for route, body in writes.items():
        assert server.operator.post(f"/__{route}", json=body).is_success, route


@pytest.mark.parametrize("path", ["", "/archive", "/archive?q=0999", "/today"])
def test_a_thousand_missions_make_no_page_large(app, path):
    app.write(make_store(1000))

    page = app.operator.get(f"/agents/hermes{path}")

    assert page.status_code == 200
    assert len(page.content) < 100_000


def test_a_thousand_missions_are_listed_in_pages(app):
    app.write(make_store(1000))

    assert app.missions()["total"] == 1000
    assert len(app.missions()["missions"]) == 50
    assert app.operator.get("/admin/missions/goalrow/").status_code == 200
