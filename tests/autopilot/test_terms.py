"""A new consent holds at once, and none is assumed where commands cannot be confined."""

import pytest

from agents.drivers import DRIVERS
from core import live
from core.confinement import methods
from core.confinement.rules import Access
from runs.autopilot.scheduler import CANNOT_CONFINE
from tests.support.autopilot import APART, Piloted
from tests.support.confinement import ON_LINUX, WITH_NOTHING_TO_CONFINE
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.server import wait_until


def specs_of(rig):
    return DRIVERS[rig.agent].specs


def at_work(rig, order, **terms):
    mission = Piloted(rig, order)
    for number in order:
        mission.crew.first(number, Step("At work", holds=(1,)), Step("At work again", holds=(1,)))
    mission.start(**terms)
    wait_until(lambda: len(rig.model.asked) == min(len(order), 2))
    return mission


@pytest.mark.parametrize(
    ("before", "after", "holds"),
    [
        ({}, {"permissions": "ask"}, lambda spec: spec.permissions == "ask" and spec.confinement),
        ({"network": "any"}, {"network": "packages"}, lambda spec: spec.network == "packages"),
        ({"maxCostUsd": 20}, {"maxCostUsd": 1}, lambda spec: spec.max_cost_usd <= 1),
    ],
    ids=["level", "network", "budget"],
)
def test_run_at_work_starts_again_on_stricter_terms(memory_rig, before, after, holds):
    mission = at_work(memory_rig, {1: []}, **before)

    mission.start(**after)

    wait_until(lambda: len(specs_of(memory_rig)) == 2)
    assert not holds(specs_of(memory_rig)[0])
    assert holds(specs_of(memory_rig)[1])
    assert len(mission.runs_of(1)) == 1


def test_folder_that_is_no_longer_named_is_no_longer_writable(memory_rig, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    mission = at_work(memory_rig, {1: []}, permissions="edits", alsoWritable=[str(outside)])

    mission.start(permissions="edits")

    wait_until(lambda: len(specs_of(memory_rig)) == 2)
    assert [spec.confinement.access_to(outside) for spec in specs_of(memory_rig)] == [Access.WRITE, Access.READ]


def test_fewer_runs_at_once_hold_at_once(memory_rig):
    mission = at_work(memory_rig, APART)

    mission.start(parallel=1)

    wait_until(lambda: len(specs_of(memory_rig)) == 3)
    assert [mission.state(number) for number in APART] == ["running", "queued", "queued"]


def test_looser_or_equal_terms_interrupt_nothing(memory_rig):
    mission = at_work(memory_rig, {1: []}, permissions="ask")

    mission.start(permissions="ask").start(permissions="edits", maxCostUsd=50)

    assert mission.state(1) == "running"
    assert memory_rig.server.sql("SELECT state FROM chat_turn") == [("running",)]


def test_question_outlasts_stricter_terms_and_is_answered_under_them(memory_rig):
    mission = Piloted(memory_rig, {1: []})
    mission.crew.first(1, Step(question="Which glaze?"))
    run = mission.start().reaches(1, "needs_you")

    mission.start(permissions="edits")
    run.must("answer", requestId=run.read()["requests"][0]["requestId"], text="Celadon")

    mission.reaches(1, "review")
    assert specs_of(memory_rig)[-1].permissions == "edits"


def test_paused_run_is_resumed_by_hand_on_the_stricter_terms(memory_rig):
    mission = at_work(memory_rig, {1: []})
    run = mission.reaches(1, "running")
    run.must("pause")
    mission.start(permissions="ask").tell("pause")

    assert run.must("resume")["confined"] is True


def test_what_a_deleted_run_cost_stays_spent(memory_rig):
    def costs():
        exported = memory_rig.server.operator.get("/__hermes_missions/export?format=json").json()
        return exported["cost"], mission.read()["costUsd"]

    mission = Piloted(memory_rig, {1: []}).start()
    run = mission.reaches(1, "review")
    run.must("reject")
    before = costs()

    memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()

    assert costs() == before == ({"usd": 0.02, "runs": 1, "unreported_runs": 0}, 0.02)


def test_autopilot_pauses_on_a_computer_that_can_no_longer_confine(memory_rig, monkeypatch):
    mission = Piloted(memory_rig, {1: [], 2: [1]}, goal1={"actor": "human"}).start(permissions="edits")

    monkeypatch.setattr(methods, "passes_probe", lambda method: False)
    live.changes.ring()
    mission.tick(1)

    wait_until(lambda: mission.read()["reason"] == CANNOT_CONFINE)
    assert mission.state(2) is None
    assert refusal(mission.tell("resume")) == (409, "confirmation_required")


@pytest.mark.skipif(not ON_LINUX, reason="Landlock is Linux's")
@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_autopilot_needs_the_operators_word_where_nothing_can_confine(own_rig):
    rig = own_rig(start=False)
    rig.server.wrapper = WITH_NOTHING_TO_CONFINE
    rig.server.start()
    mission = Piloted(rig, {1: []})

    assert refusal(mission.request(permissions="edits")) == (409, "confirmation_required")
    assert mission.read() is None
    assert "sudo apt install bubblewrap" in rig.server.run("doctor").stdout.partition("Confinement: unavailable")[2]
    assert "Run it unconfined" in rig.server.operator.get("/agents/hermes/autopilot").text

    assert mission.start(permissions="edits", unconfined=True).reaches(1, "review").read()["confined"] is False
