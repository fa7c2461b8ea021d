"""Races, faults and time in the run engine. Each race is held still at the moment that matters."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace
from uuid import UUID

import pytest
from django.utils import timezone

from chat.turns import seats
from core import background, clock
from runs import records, selectors
from runs.actions import starting
from runs.engine.runner import RUNS, Runner
from runs.places.in_folder import InFolder
from runs.signals import run_moved
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids, request_run
from tests.support.server import wait_until


@pytest.fixture
def one_seat(monkeypatch):
    monkeypatch.setattr(seats, "MOST_AT_ONCE", 1)


@pytest.fixture
def meanwhile():
    with ThreadPoolExecutor() as pool:
        yield pool.submit


class Gate:
    """Holds a function of the app at its start, until the test opens it."""

    def __init__(self, monkeypatch, owner, name, when=lambda *args: True):
        self.reached, self.opened = threading.Event(), threading.Event()
        original = getattr(owner, name)

        def hold(*args):
            if when(*args):
                self.reached.set()
                assert self.opened.wait(20)

        def held(*args, **kwargs):
            hold(*args)
            return original(*args, **kwargs)

        async def held_async(*args, **kwargs):
            await asyncio.to_thread(hold, *args)
            return await original(*args, **kwargs)

        monkeypatch.setattr(owner, name, held_async if asyncio.iscoroutinefunction(original) else held)


def held_run(memory_rig, **fields):
    memory_rig.model.says(step := Step("One two", holds=(1,)), "Done.")
    run = Run.start(memory_rig, **fields)
    wait_until(lambda: memory_rig.model.asked)
    return run, step


def test_last_seat_is_reserved_for_the_run_that_is_starting(memory_rig, one_seat, monkeypatch, meanwhile, tmp_path):
    memory_rig.model.says(step := Step("One two", holds=(1,)))
    goal_ids(memory_rig)
    registering = Gate(monkeypatch, starting, "_register")
    first = meanwhile(request_run, memory_rig)
    assert registering.reached.wait(20)
    (tmp_path / "other").mkdir()
    second = meanwhile(request_run, memory_rig, 3, workspace=str(tmp_path / "other"))

    assert refusal(memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Hello"})) == (409, "busy")
    registering.opened.set()

    assert refusal(second.result()) == (409, "busy")
    step.release()
    Run(memory_rig, first.result().json()["run"]["id"]).reaches("review")


def test_parked_run_leaves_its_seat_to_chat_and_still_wakes(memory_rig, one_seat):
    memory_rig.model.judges("wait", "done")
    memory_rig.model.says("Waiting.", Step("One two", holds=(1,)), "Done.")
    run = Run.start(memory_rig)
    run.reaches("waiting")

    memory_rig.send().until_text("One")
    run.post("wake")

    run.leaves("waiting").reaches("review")


def test_resume_with_no_seat_is_refused_and_changes_nothing(memory_rig, one_seat):
    run, _ = held_run(memory_rig)
    run.post("pause")
    memory_rig.model.says(Step("One two", holds=(1,)))
    memory_rig.send().until_text("One")

    assert refusal(run.post("resume")) == (409, "busy")
    assert run.read()["state"] == "paused"


def test_pause_just_after_the_checks_pass_leaves_it_in_review(memory_rig, monkeypatch):
    halt = Runner.halt
    comparing = Gate(monkeypatch, InFolder, "take_result", when=lambda place: place.ids.checked)

    async def halt_and_let_it_go_on(runner):
        asyncio.get_running_loop().call_soon(comparing.opened.set)
        await halt(runner)

    monkeypatch.setattr(Runner, "halt", halt_and_let_it_go_on)
    run = Run.start(memory_rig, checks=["true"])
    assert comparing.reached.wait(20)

    paused = run.post("pause")

    assert paused.json()["run"]["state"] == "review"
    assert len(memory_rig.model.asked) == 1


def test_pause_during_the_checks_resumes_with_the_checks_and_no_paid_turn(memory_rig):
    run = Run.start(memory_rig, checks=["touch began; until test -f go; do sleep 0.02; done"])
    wait_until((memory_rig.workspace / "began").exists)
    run.post("pause")
    (memory_rig.workspace / "go").touch()

    run.post("resume")

    assert run.reaches("review")["turns"] == 1


def test_run_with_an_unknown_agent_says_so_and_breaks_no_other_page(memory_rig):
    run, _ = held_run(memory_rig)
    run.post("pause")
    for table in ("missions_run", "chat_conversation"):
        memory_rig.server.sql(f"UPDATE {table} SET agent = 'codex'")
    pages = memory_rig.server.operator

    assert pages.get("/agents/hermes").status_code == 200
    assert "Run paused" in pages.get("/agents/hermes/today").text
    assert "does not know the agent “codex”" in pages.get(f"/agents/hermes/runs/{run.id}").text
    assert refusal(run.post("resume")) == (503, "agent_unavailable")
    assert run.post("stop").json()["run"]["state"] == "stopped"


def test_store_writes_only_the_columns_that_changed(memory_rig):
    run, step = held_run(memory_rig)
    memory_rig.server.sql("UPDATE missions_run SET title = 'Changed elsewhere'")

    step.release()

    assert run.reaches("review")["title"] == "Changed elsewhere"


def test_store_writes_the_run_as_it_was_when_asked(memory_rig, monkeypatch):
    run, _ = held_run(memory_rig)
    record = RUNS.get(UUID(run.id)).record
    changes, update = [], records._update
    monkeypatch.setattr(records, "_update", lambda *args: changes.append(args[1]) or update(*args))

    async def change_it_while_it_is_stored():
        record.run.instructions.criteria.append("first")
        stored = record.store()
        record.run.instructions.criteria.append("second")
        await stored

    memory_rig.server.on_loop(change_it_while_it_is_stored())

    assert next(changed["instructions"].criteria for changed in changes if "instructions" in changed) == ["first"]


def test_jump_of_either_clock_is_not_time_worked_nor_silence(memory_rig, monkeypatch, settings):
    settings.SILENCE_TIMEOUT = 25
    run, step = held_run(memory_rig)
    later, monotonic = timezone.now() + timedelta(hours=8), clock.time.monotonic
    monkeypatch.setattr(timezone, "now", lambda: later)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: monotonic() + 30))
    wait_until(lambda: RUNS.get(UUID(run.id)).run.seconds > clock.LONGEST_GAP)

    step.release()

    assert run.reaches("review")["seconds"] < 30


def test_run_that_a_server_left_at_work_is_interrupted_with_its_time_and_changes(memory_rig):
    run, _ = held_run(memory_rig)
    (memory_rig.workspace / "flyer.md").touch()
    wait_until(lambda: run.read()["seconds"])
    memory_rig.server.on_loop(RUNS.cancel_all())

    memory_rig.server.on_loop(RUNS.recover())

    found = run.read()
    assert found["state"] == "interrupted"
    assert found["seconds"] > 0
    assert found["changes"]["files"] == [{"path": "flyer.md", "kind": "added"}]


def test_moves_are_announced_once_stored_and_logged_as_whoever_made_them(memory_rig, request):
    heard = []

    def listen(*, run, caller, **kwargs):
        heard.append((memory_rig.server.sql("SELECT state FROM missions_run")[0][0], caller.role))

    run_moved.connect(listen)
    request.addfinalizer(lambda: run_moved.disconnect(listen))
    run = Run.start(memory_rig)
    run.reaches("review")
    run.post("accept")

    assert heard == [("running", "operator"), ("review", "server"), ("accepted", "operator")]
    assert [source for action, source in memory_rig.server.activity() if action == "run"] == ["rest", "server", "rest"]


def test_ending_that_the_database_refused_is_stored_later(memory_rig, monkeypatch):
    monkeypatch.setattr(records, "RETRY_SECONDS", 0.01)
    run, step = held_run(memory_rig)
    runner = RUNS.get(UUID(run.id))
    memory_rig.server.sql(
        "CREATE TRIGGER full BEFORE UPDATE ON missions_run BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    )
    step.release()
    wait_until(lambda: runner.run.state == "review")

    memory_rig.server.sql("DROP TRIGGER full")

    assert run.reaches("review")["turns"] == 1


def test_stop_as_a_run_is_announced_waits_for_it_to_start_and_then_ends_it(memory_rig, monkeypatch, meanwhile):
    memory_rig.model.says(Step("One two", holds=(1,)))
    announcing, arrived, original = Gate(monkeypatch, starting, "announce"), threading.Event(), background.in_database

    def in_database(function, *args, **kwargs):
        if function is selectors.run:
            arrived.set()
        return original(function, *args, **kwargs)

    monkeypatch.setattr(background, "in_database", in_database)
    started = meanwhile(request_run, memory_rig)
    assert announcing.reached.wait(20)
    run = Run(memory_rig, memory_rig.server.operator.get("/__hermes_runs").json()["runs"][0]["id"])
    stopped = meanwhile(run.post, "stop")
    assert arrived.wait(20)

    announcing.opened.set()

    assert started.result().status_code == 201
    assert stopped.result().json()["run"]["state"] == "stopped"
    assert UUID(run.id) not in RUNS
