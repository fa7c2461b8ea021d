"""What starts when."""

import pytest

from agents.drivers import DRIVERS
from runs.autopilot.scheduler import TRIED, WAITS_ITS_TURN
from tests.support.autopilot import APART, DIAMOND, Piloted, writing
from tests.support.folders import names_in
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.server import wait_until


def test_a_diamond_finishes_with_nothing_ticked_and_the_folder_untouched(memory_rig):
    mission = Piloted(memory_rig, DIAMOND).start()

    assert mission.rests() == ["review"] * 6
    assert mission.read()["reason"] == "It has nothing left to do without you."
    assert mission.reaches(4, "review").file("4.txt").text == "saw 1.txt 2.txt\n"
    last = mission.reaches(6, "review")
    assert last.file("6.txt").text == "saw 1.txt 2.txt 3.txt 4.txt 5.txt\n"
    assert last.changed == {"6.txt": "added"}
    assert "Step 4 is done." in mission.crew.asked(6)[0].text
    assert (mission.ticked, names_in(memory_rig.workspace)) == ([], [])


def test_two_run_at_a_time(memory_rig):
    mission = Piloted(memory_rig, APART)
    first, _ = mission.crew.hold(1), mission.crew.hold(2)
    mission.start().reaches(3, "queued")
    wait_until(lambda: mission.crew.asked(1) and mission.crew.asked(2))
    assert (mission.status_of(3)["reason"], mission.crew.asked(3)) == (WAITS_ITS_TURN, [])

    first.release()

    mission.reaches(3, "review")
    assert mission.state(2) == "running"


def test_without_work_ahead_an_accept_starts_the_next(memory_rig):
    mission = Piloted(memory_rig).start(workAhead=False)
    assert mission.rests() == ["review", None, None]
    assert mission.status_of(1)["runId"] == mission.runs_of(1)[0]["id"]
    assert mission.status_of(2) == {
        "goalId": mission.ids[2],
        "runId": None,
        "reason": "Waits for you to accept goal 1.",
    }

    mission.reaches(1, "review").must("accept")

    assert mission.reaches(2, "review").file("2.txt").text == "saw 1.txt\n"


def test_it_waits_at_a_human_goal_until_the_tick(memory_rig):
    mission = Piloted(memory_rig, goal2={"actor": "human"}).start()
    assert mission.rests() == ["review", None, None]
    assert mission.status_of(3)["reason"] == "Waits for you to do goal 2."
    mission.reaches(1, "review").must("accept")

    mission.tick(2)

    mission.reaches(3, "review")


def test_a_ticked_human_goal_passes_on_the_work_in_review_before_it(memory_rig):
    mission = Piloted(memory_rig, goal2={"actor": "human"}).start()
    mission.rests()

    mission.tick(2)

    assert mission.reaches(3, "review").file("3.txt").text == "saw 1.txt\n"


def test_attended_goal_is_left_to_today(memory_rig):
    mission = Piloted(memory_rig, goal1={"attended": True}).start()

    assert mission.rests() == [None, None, None]
    assert [need["kind"] for need in memory_rig.server.operator.get("/__needs").json()["needs"]] == ["attended"]


@pytest.mark.parametrize(
    ("fields", "frees"), [({"checks": []}, False), ({"checks": [], "deliverables": ["1.txt"]}, True)]
)
def test_it_builds_only_on_what_a_check_or_a_deliverable_vouches_for(memory_rig, fields, frees):
    mission = Piloted(memory_rig, goal1=fields).start()

    assert mission.rests() == ["review", *(["review"] * 2 if frees else [None] * 2)]


@pytest.mark.parametrize(("steps", "state"), [([Step(status=400)], "failed"), (["Done, I think."] * 2, "paused")])
def test_a_stuck_goal_holds_up_only_what_comes_after_it(memory_rig, steps, state):
    mission = Piloted(memory_rig, {1: [], 2: [1], 3: [], 4: [3]})
    mission.crew.first(1, *steps)

    assert mission.start().rests() == [state, None, "review", "review"]

    mission.reaches(1, state).must("resume")
    mission.reaches(2, "review")


def test_goals_whose_foundations_clash_wait_and_say_so(memory_rig):
    mission = Piloted(memory_rig, {1: [], 2: [], 3: [1, 2]})
    for number in (1, 2):
        mission.crew.first(number, writing(number, f"echo {number} | tee {number}.txt > shared.md"))

    assert mission.start().rests() == ["review", "review", "queued"]
    assert "clashes" in mission.status_of(3)["reason"]
    assert mission.crew.asked(3) == []


def test_pause_lets_work_finish_and_starts_no_more(memory_rig):
    mission = Piloted(memory_rig)
    first = mission.crew.hold(1)
    mission.start().reaches(1, "running")

    assert mission.tell("pause").json()["autopilot"]["state"] == "paused"
    first.release()
    mission.reaches(1, "review")
    assert mission.status_of(2) == {"goalId": mission.ids[2], "runId": None, "reason": "Autopilot is paused."}

    mission.tell("resume")
    mission.reaches(3, "review")


def test_stop_pauses_the_runs_and_takes_the_consent_back(memory_rig):
    mission = Piloted(memory_rig, APART)
    mission.crew.hold(1)
    mission.start(parallel=1).reaches(3, "queued")
    wait_until(lambda: mission.crew.asked(1))

    assert mission.tell("stop").json()["autopilot"]["state"] == "off"

    wait_until(lambda: [mission.state(number) for number in APART] == ["paused", None, None])
    assert refusal(mission.tell("resume")) == (409, "wrong_state")
    mission.reaches(1, "paused").must("resume")
    mission.reaches(1, "review")


def test_it_pauses_at_the_budget_and_resuming_grants_as_much_again(memory_rig):
    mission = Piloted(memory_rig).start(maxCostUsd=0.04)
    mission.reaches(2, "review")

    assert mission.rests() == ["review", "review", None]
    paused = mission.read()
    assert (paused["state"], paused["costUsd"], paused["reason"]) == ("paused", 0.04, "Its budget of $0.04 is spent.")

    assert mission.tell("resume").json()["autopilot"]["maxCostUsd"] == 0.08
    mission.reaches(3, "review")


def test_deleting_a_run_gives_nothing_back_to_the_budget(memory_rig):
    mission = Piloted(memory_rig, {1: []}).start()
    run = mission.reaches(1, "review")
    run.must("reject")

    memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()

    assert (mission.read()["costUsd"], mission.rests()) == (0.02, [None])


def test_a_stopped_run_is_not_started_again_until_that_is_asked_for(memory_rig):
    mission = Piloted(memory_rig, {1: []}).start()
    mission.reaches(1, "review").must("stop")
    assert (mission.rests(), mission.status_of(1)["reason"]) == (["stopped"], TRIED)

    mission.tell("retry", goalId=mission.ids[1]).raise_for_status()

    mission.reaches(1, "review")
    assert len(mission.runs_of(1)) == 2


def test_it_pauses_when_the_mission_is_put_away(memory_rig):
    mission = Piloted(memory_rig, goal1={"actor": "human"}).start()

    memory_rig.server.post("clear", {"confirm": "clear"}).raise_for_status()

    wait_until(lambda: memory_rig.server.sql("SELECT state FROM runs_autopilot") == [("paused",)])
    assert mission.state(2) is None


def test_sending_back_spends_nothing_beyond_the_budget(memory_rig):
    mission = Piloted(memory_rig, {1: []}).start(maxCostUsd=0.02)
    run = mission.reaches(1, "review")
    wait_until(lambda: mission.read()["state"] == "paused")

    assert run.must("message", text="More")["state"] == "queued"

    mission.tell("resume")
    mission.reaches(1, "review")


def test_run_that_has_not_begun_takes_no_words_that_it_could_lose(memory_rig):
    mission = Piloted(memory_rig, APART)
    mission.crew.hold(1)
    queued = mission.start(parallel=1).reaches(2, "queued")

    for action in ("message", "subgoal"):
        assert refusal(queued.post(action, text="Never touch the kiln")) == (409, "wrong_state")


def test_run_in_a_chain_may_use_all_of_the_budget(memory_rig):
    Piloted(memory_rig).start(maxCostUsd=8).reaches(1, "review")

    assert DRIVERS["hermes"].specs[0].max_cost_usd == 8
