"""A crash or a full disk at any point of a merge leaves all of it or none."""

import errno
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from uuid import UUID

import pytest

from core.caller import SERVER
from core.errors import WriteFailed
from runs.actions import decisions
from runs.copies import rewrite
from runs.engine.runner import RUNS
from tests.support.documents import fill
from tests.support.folders import contents
from tests.support.http import refusal
from tests.support.runs import Run


@pytest.fixture
def rig(memory_rig):
    return memory_rig


WORK = "echo new > changed; unlink gone; unlink becomes; mkdir becomes; echo in > becomes/folder"


class Crash(BaseException):
    """No handler of ours catches it, so nothing is tidied up, as after `kill -9`."""


@pytest.fixture
def run(rig, workspace):
    fill(workspace, {"changed": "old", "gone": "old", "becomes": "old"})
    return Run.reviewed(rig, WORK)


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
            await decisions.run_accept(run_id=UUID(run.id), caller=SERVER)

    with monkeypatch.context() as patch:
        for name in ("sync_to_disk", "write_private", "entry_at"):
            patch.setattr(rewrite, name, failing(getattr(rewrite, name)))
        run.rig.server.on_loop(accept())


@pytest.mark.parametrize("failure", [Crash(), OSError(errno.ENOSPC, "No space left on device")], ids=repr)
def test_failure_at_each_step_leaves_all_or_nothing(rig, run, workspace, monkeypatch, failure):
    before, after = contents(workspace), contents(run.copy)

    for number in count(1):
        accept_failing_at(number, failure, run, monkeypatch)
        if isinstance(failure, Crash):
            rig.server.on_loop(RUNS.recover())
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


def test_tick_that_fails_takes_the_files_back(rig, run, workspace):
    before, stored = contents(workspace), rig.server.stored()
    next(iter(stored["missions"].values()))["schema_version"] = 99
    rig.server.write(stored)

    assert refusal(run.post("accept")) == (409, "newer_schema")
    assert contents(workspace) == before


def test_database_that_refuses_takes_the_files_and_the_tick_back(rig, run, workspace):
    before = contents(workspace)
    rig.server.sql("CREATE TRIGGER full BEFORE UPDATE OF state ON missions_run BEGIN SELECT RAISE(FAIL, 'full'); END")
    refused = run.post("accept")
    rig.server.sql("DROP TRIGGER full")

    assert refusal(refused) == (507, "write_failed")
    assert contents(workspace) == before
    assert not run.is_ticked


def test_folder_that_is_away_at_the_restart_is_put_right_once_it_is_back(rig, run, workspace, monkeypatch):
    after = contents(run.copy)
    accept_failing_at(8, Crash(), run, monkeypatch)
    away = workspace.rename(workspace.with_name("away"))
    rig.server.on_loop(RUNS.recover())
    away.rename(workspace)

    run.must("accept")

    assert contents(workspace) == after


@pytest.mark.only("claude-code")
@pytest.mark.stand_in
def test_real_kill_in_mid_merge_is_put_right_by_the_restart(own_rig, workspace):
    rig = own_rig()
    fill(workspace, dict.fromkeys(map(str, range(400)), "old"))
    run = Run.reviewed(rig, "for name in *; do echo new > $name; done")
    before, after = contents(workspace), contents(run.copy)

    with ThreadPoolExecutor() as pool:
        accepting = pool.submit(run.post, "accept")
        while not (accepting.done() or any(workspace.glob(".mission-control-*/*.old"))):
            pass
        rig.server.stop(signal.SIGKILL)
    rig.server.start()

    outcomes = {"review": (before, False), "accepted": (after, True)}
    assert (contents(workspace), run.is_ticked) == outcomes[run.read()["state"]]
