import json
import os
import resource
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from missions.errors import NewerSchema
from missions.store.repository import FileRepository
from tests.support.http import refusal
from tests.support.plans import make_plan, make_store, seed_goal


def tick_first(store):
    return store.with_mission(store.active.with_goal(replace(store.active.goals[0], done=True)))


def test_write_upgrades_every_old_mission_by_adding_what_is_missing(path, repository):
    missions = {"a": {"mini_goals": [{"actor": "ME", "num": "5"}]}, "b": {"mini_goals": [{}], "title": 7}}
    path.write_text(json.dumps({"active": "a", "missions": missions}))
    goal_id = repository.read().active.goals[0].id

    repository.update(tick_first)

    a, b = json.loads(path.read_text())["missions"].values()
    assert a["mini_goals"] == [
        {"actor": "ME", "num": "5", "id": goal_id, "status": "done"}
        | dict.fromkeys(["title", "done_when", "full_prompt", "estimate"], "")
    ]
    assert (b["id"], b["schema_version"], b["title"], b["created_at"]) == ("b", 1, 7, None)


def test_odd_values_keep_their_spelling(path, repository):
    odd = ["1e400", "0.10000000000000000000001", "1.50", "NaN", "9" * 5000, r'"\ud800"']
    path.write_text(
        f'{{"active": "a", "x": [{",".join(odd)}], "y": 1, "y": 2, "missions": '
        '{"a": {"title": "hidden", "mini_goals": []}, "a": {"mini_goals": [{"Status": "queued"}, "stray"]}}}'
    )

    repository.update(tick_first)

    text = path.read_text()
    for part in (*odd, '"y": 1,\n  "y": 2', '"hidden"', '"stray"', '"Status": "done"'):
        assert part in text
    assert '"status"' not in text
    assert 'Skipped the entry "a": a later entry has the same key' in repository.read().warnings[0]


def test_outside_edit_that_only_swaps_1_for_true_is_kept(path, repository, read_mission):
    read_mission(mini_goals=[{}], flag=1)
    read_mission(mini_goals=[{}], flag=True)

    repository.update(tick_first)

    assert json.loads(path.read_text())["missions"]["m"]["flag"] is True


def test_newer_schema_is_shown_but_never_changed(path, repository, read_mission):
    read_mission(schema_version=2, mini_goals=[{}])

    with pytest.raises(NewerSchema):
        repository.update(tick_first)
    repository.update(lambda store: store.with_active(None))

    assert json.loads(path.read_text())["missions"] == {"m": {"mini_goals": [{}], "schema_version": 2}}


def test_mode_and_symlink_survive(path, repository, tmp_path):
    target = tmp_path / "synced" / "real.json"
    target.parent.mkdir()
    target.write_text(json.dumps(make_store(1)))
    target.chmod(0o640)
    path.symlink_to(target)

    repository.update(tick_first)

    assert path.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert '"done"' in target.read_text()
    assert list(target.parent.iterdir()) == [target]


def test_write_starts_over_when_a_program_that_ignores_the_lock_gets_in_first(path, repository):
    path.write_text(json.dumps(make_store(1)))
    intrusions = [json.dumps({**make_store(1), "theirs": True})]

    def change(store):
        if intrusions:
            path.write_text(intrusions.pop())
        return tick_first(store)

    repository.update(change)

    assert json.loads(path.read_text())["theirs"] is True
    assert repository.read().active.done_count == 1


def test_eight_callers_tick_eight_goals_at_once(app):
    goals = app.post("create", make_plan(8)).json()["mission"]["mini_goals"]
    together = threading.Barrier(8)

    def tick(goal):
        together.wait()
        return app.post("tick", {"goalId": goal["id"]}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tick, goals)) == [200] * 8
    (stored,) = app.stored()["missions"].values()
    assert [goal["status"] for goal in stored["mini_goals"]] == ["done"] * 8


def test_full_disk_leaves_the_old_file_and_tells_the_caller(own_server):
    server = own_server()
    server.write(make_store(200))
    before = server.file.read_bytes()
    limit = len(before) - 1
    # The database is made first, as that would not fit either.
    server.start().stop()
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))

    assert refusal(server.post("tick", {"goalId": "g-mission-0199-1"})) == (507, "write_failed")
    assert server.file.read_bytes() == before
    assert server.missions()["mission"]["mini_goals"][0]["status"] == "queued"
    assert not list(server.file.parent.glob("*.staged"))
    assert server.activity() == []


def test_crash_in_mid_write_leaves_the_old_file_whole_and_recovery_tidies_up(path, repository, tmp_path, monkeypatch):
    path.write_text(before := json.dumps(make_store(3)))
    crashed = tmp_path / "crashed"

    # A copy of the folder, taken as the new version is being flushed, is what a crash at that moment leaves.
    def copy_the_folder(descriptor):
        if not crashed.exists():
            shutil.copytree(tmp_path, crashed, ignore=shutil.ignore_patterns("backups"))

    repository.read()
    monkeypatch.setattr(os, "fsync", copy_the_folder)
    repository.update(tick_first)
    assert len(list(crashed.glob("*.staged"))) == 1

    FileRepository(crashed / path.name, repository.backups).recover()

    assert (crashed / path.name).read_text() == before
    assert list(crashed.glob("*.staged")) == []


def test_no_request_can_choose_the_path(seeded_app, tmp_path):
    elsewhere = str(tmp_path / "other.json")
    seeded_app.operator.post(
        "/__hermes_missions/tick", params={"path": elsewhere}, json={"goalId": seed_goal(2), "path": elsewhere}
    )

    assert refusal(seeded_app.post("restore", {"backupId": "../token"})) == (404, "not_found")
    assert list(tmp_path.iterdir()) == []
