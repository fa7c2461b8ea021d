"""A crash or a full disk at any point of a merge leaves all of it or none."""

import errno
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from itertools import count
from unittest.mock import Mock
from uuid import UUID

import pytest

from config.server import lifecycle
from core.caller import SERVER
from core.errors import WriteFailed
from runs.actions import accepting
from runs.copies import rewrite
from runs.engine import recovery
from runs.engine.runner import RUNS
from runs.landing import changing
from tests.support.documents import fill
from tests.support.folders import commit_all, contents, shell
from tests.support.http import refusal
from tests.support.runs import Run, request_run
from tests.support.server import wait_until

WORK = "echo new > changed; unlink gone; unlink becomes; mkdir becomes; echo in > becomes/folder"


class Crash(BaseException):
    """No handler of ours catches it, so nothing is tidied up, as after `kill -9`."""


@pytest.fixture
def run(memory_rig, workspace):
    fill(workspace, {"changed": "old", "gone": "old", "becomes": "old"})
    return Run.reviewed(memory_rig, WORK)


def accept_failing_at(number, failure, run, monkeypatch):
    """Makes the step of that number fail, among those that Accept takes on the disk."""
    steps = count(1)

    def failing(function):
        def step(*args, **kwargs):
            if next(steps) == number:
                raise failure
            return function(*args, **kwargs)

        return step

    async def accept():
        with suppress(Crash, WriteFailed):
            await accepting.run_accept(run_id=UUID(run.id), caller=SERVER)

    with monkeypatch.context() as patch:
        for name in ("sync_to_disk", "write_private", "entry_at"):
            patch.setattr(rewrite, name, failing(getattr(rewrite, name)))
        run.rig.server.on_loop(accept())


@pytest.mark.parametrize("failure", [Crash(), OSError(errno.ENOSPC, "No space left on device")], ids=repr)
def test_failure_at_each_step_leaves_all_or_nothing(memory_rig, run, workspace, monkeypatch, failure):
    before, after = contents(workspace), contents(run.copy)

    for number in count(1):
        accept_failing_at(number, failure, run, monkeypatch)
        if isinstance(failure, Crash):
            memory_rig.server.on_loop(RUNS.recover())
        if run.read()["state"] != "review":
            break
        assert contents(workspace) == before
        assert not run.is_ticked

    assert number > 10
    assert contents(workspace) == after
    assert run.is_ticked
    run.must("undo")
    assert contents(workspace) == before


def test_save_at_the_very_moment_of_the_merge_is_kept(run, workspace, monkeypatch):
    stage = rewrite.Rewrite._stage
    monkeypatch.setattr(rewrite.Rewrite, "_stage", lambda *args: fill(workspace, {"changed": "mine"}) or stage(*args))
    expected = contents(workspace) | {"changed": (b"mine", (workspace / "changed").stat().st_mode & 0o777)}

    assert refusal(run.post("accept")) == (409, "conflict")
    assert contents(workspace) == expected


def test_tick_that_fails_takes_the_files_back(memory_rig, run, workspace):
    before, stored = contents(workspace), memory_rig.server.stored()
    next(iter(stored["missions"].values()))["schema_version"] = 99
    memory_rig.server.write(stored)

    assert refusal(run.post("accept")) == (409, "newer_schema")
    assert contents(workspace) == before


def test_database_that_refuses_takes_the_files_and_the_tick_back(memory_rig, run, workspace):
    before = contents(workspace)
    memory_rig.server.sql(
        "CREATE TRIGGER full BEFORE UPDATE OF state ON missions_run BEGIN SELECT RAISE(FAIL, 'full'); END"
    )
    refused = run.post("accept")
    memory_rig.server.sql("DROP TRIGGER full")

    assert refusal(refused) == (507, "write_failed")
    assert contents(workspace) == before
    assert not run.is_ticked


def test_folder_that_is_away_at_the_restart_is_put_right_once_it_is_back(memory_rig, run, workspace, monkeypatch):
    after = contents(run.copy)
    accept_failing_at(8, Crash(), run, monkeypatch)
    away = workspace.rename(workspace.with_name("away"))
    memory_rig.server.on_loop(RUNS.recover())
    away.rename(workspace)

    run.must("accept")

    assert contents(workspace) == after


def crash_with_half_of_the_files_changed(run, monkeypatch):
    swap_file = rewrite.Rewrite._swap_file

    def crashing(self, number, step):
        if number == 3:
            raise Crash
        swap_file(self, number, step)

    async def accept():
        with suppress(Crash):
            await accepting.run_accept(run_id=UUID(run.id), caller=SERVER)

    run.rig.server.on_loop(lifecycle.watchers_stop())
    with monkeypatch.context() as patch:
        patch.setattr(rewrite.Rewrite, "_swap_file", crashing)
        run.rig.server.on_loop(accept())


def test_git_does_not_see_displaced_files_and_the_repair_does_without_them(memory_rig, run, workspace, monkeypatch):
    commit_all(workspace)
    before = contents(workspace, with_git=False)
    crash_with_half_of_the_files_changed(run, monkeypatch)
    (hidden,) = workspace.glob(".mission-control-*")

    assert "mission-control" not in shell("git add -A --dry-run; git clean -fd --dry-run", workspace)

    shutil.rmtree(hidden)
    memory_rig.server.on_loop(RUNS.recover())
    assert contents(workspace, with_git=False) == before


def test_half_changed_folder_is_on_today_takes_no_run_and_is_repaired_by_itself(
    memory_rig, run, workspace, monkeypatch
):
    def needs():
        return [need["kind"] for need in memory_rig.server.operator.get("/__needs").json()["needs"]]

    before = contents(workspace)
    crash_with_half_of_the_files_changed(run, monkeypatch)
    assert "half changed" in request_run(memory_rig, goal=3).json()["error"]
    away = workspace.rename(workspace.with_name("away"))
    monkeypatch.setattr(recovery, "LOOK_AGAIN_AFTER", timedelta(seconds=0.05))
    memory_rig.server.on_loop(RUNS.recover())
    memory_rig.server.on_loop(lifecycle.watchers_start())
    assert "folder" in needs()

    away.rename(workspace)

    wait_until(lambda: "folder" not in needs())
    assert contents(workspace) == before


@pytest.mark.only("claude-code")
@pytest.mark.stand_in
def test_real_kill_in_mid_merge_is_put_right_by_the_restart(own_rig, workspace):
    rig = own_rig()
    fill(workspace, dict.fromkeys(map(str, range(400)), "old"))
    run = Run.reviewed(rig, "for name in *; do echo new > $name; done")
    before, after = contents(workspace), contents(run.copy)

    with ThreadPoolExecutor() as pool:
        request = pool.submit(run.post, "accept")
        while not (request.done() or any(workspace.glob(".mission-control-*/*.old"))):
            pass
        rig.server.stop(signal.SIGKILL)
    rig.server.start()

    outcomes = {"review": (before, False), "accepted": (after, True)}
    assert (contents(workspace), run.is_ticked) == outcomes[run.read()["state"]]


def test_merge_is_reversed_if_its_run_was_stopped_while_the_folder_was_away(memory_rig, run, workspace, monkeypatch):
    async def accept():
        with suppress(Crash):
            await accepting.run_accept(run_id=UUID(run.id), caller=SERVER)

    before = contents(workspace)
    memory_rig.server.on_loop(lifecycle.watchers_stop())
    with monkeypatch.context() as patch:
        patch.setattr(changing, "take", Mock(side_effect=Crash))
        memory_rig.server.on_loop(accept())
    away = workspace.rename(workspace.with_name("away"))
    run.must("stop")
    away.rename(workspace)

    memory_rig.server.on_loop(RUNS.recover())

    assert contents(workspace) == before
