"""Accepting, rejecting and sending back work that other work builds on."""

import pytest

from tests.support.autopilot import Piloted, writing
from tests.support.folders import names_in
from tests.support.http import refusal
from tests.support.server import wait_until


@pytest.fixture
def chain(memory_rig):
    mission = Piloted(memory_rig).start()
    assert mission.rests() == ["review"] * 3
    return mission


def runs_in(mission):
    return [mission.reaches(number, "review") for number in mission.ids]


def test_each_is_accepted_in_order_with_one_request_and_no_further_turn(chain):
    turns = len(chain.rig.model.asked)
    for run in runs_in(chain):
        assert run.must("accept")["state"] == "accepted"

    assert (chain.ticked, names_in(chain.rig.workspace)) == ([1, 2, 3], ["1.txt", "2.txt", "3.txt"])
    assert len(chain.rig.model.asked) == turns


def test_accepting_the_last_asks_and_then_accepts_all(chain):
    first, second, last = runs_in(chain)
    assert last.read()["buildsOn"] == [first.id, second.id]

    assert refusal(last.post("accept")) == (409, "confirmation_required")
    assert chain.ticked == []

    last.must("accept", confirm=True)
    assert chain.ticked == [1, 2, 3]


def test_rejecting_asks_and_then_rejects_what_built_on_it(chain):
    _, second, _ = runs_in(chain)
    assert refusal(second.post("reject")) == (409, "confirmation_required")

    second.must("reject", confirm=True)

    assert chain.rests() == ["review", "rejected", "rejected"]


def test_a_rejected_goal_that_is_tried_again_hears_why_and_the_rest_follow(chain):
    _, second, _ = runs_in(chain)

    second.must("reject", confirm=True, again=True, reason="Too blue")

    assert chain.rests() == ["review"] * 3
    assert [len(chain.runs_of(number)) for number in chain.ids] == [1, 2, 2]
    assert "Too blue" in chain.crew.asked(2)[-1].text


def test_work_on_a_result_that_changes_is_brought_up_to_date_and_checked_again(chain):
    first, second, last = runs_in(chain)
    held = chain.crew.hold(1)
    chain.crew.first(1, writing(1, "echo better > 1.txt"))

    first.must("message", text="Make it better")
    assert refusal(last.post("accept", confirm=True)) == (409, "wrong_state")
    assert chain.rig.server.operator.get("/__needs").json()["needs"] == []
    assert "is being worked on again" in last.page()
    held.release()

    wait_until(lambda: last.read()["turns"] == 2)
    assert chain.rests() == ["review"] * 3
    assert (second.changed, last.changed) == ({"2.txt": "added"}, {"3.txt": "added"})
    assert [run.read()["turns"] for run in (second, last)] == [2, 2]
    last.must("accept", confirm=True)
    assert (chain.rig.workspace / "1.txt").read_text() == "better\n"


def test_outdated_work_is_checked_at_accept_even_while_autopilot_is_paused(memory_rig):
    mission = Piloted(memory_rig, {1: [], 2: [1]}, goal2={"checks": ["grep saw 1.txt"]}).start()
    first, second = runs_in(mission)
    held = mission.crew.hold(1)
    mission.crew.first(1, writing(1, "echo other > 1.txt"))
    first.must("message", text="Change it")
    mission.reaches(1, "running")
    mission.tell("pause")
    held.release()
    first.reaches("review")
    first.must("accept")

    assert refusal(second.post("accept")) == (409, "confirmation_required")
    assert second.post("accept", confirm=True).status_code == 202

    assert second.reaches("review")["checks"][0]["passed"] is False
    assert (mission.ticked, names_in(memory_rig.workspace)) == ([1], ["1.txt"])


@pytest.mark.parametrize("actions", [["stop"], ["accept", "undo"]], ids="-".join)
def test_ending_work_that_others_build_on_asks_first_and_then_rejects_those(chain, actions):
    first, second, last = runs_in(chain)
    for action in actions[:-1]:
        first.must(action)
    assert refusal(first.post(actions[-1])) == (409, "confirmation_required")
    assert second.read()["state"] == "review"

    first.must(actions[-1], confirm=True)

    assert [second.read()["state"], last.read()["state"]] == ["rejected", "rejected"]
    assert names_in(chain.rig.workspace) == []
    assert chain.ticked == []


def test_stack_whose_last_run_clashes_says_what_did_land(chain):
    *_, last = runs_in(chain)
    chain.tell("pause")
    (chain.rig.workspace / "3.txt").write_text("mine")

    refused = last.post("accept", confirm=True).json()

    assert refused["error"].startswith('"Finish step 1" and "Finish step 2" went in first, but this run did')
    assert "Nothing was changed" not in refused["error"]
    assert chain.ticked == [1, 2]


def test_correction_is_told_to_the_run_that_replaces_a_rejected_one(chain):
    first, second, _ = runs_in(chain)
    second.must("send-back", text="Write it in French")
    chain.rests()
    told_before = len(chain.crew.asked(2))

    first.must("reject", confirm=True, again=True)

    wait_until(lambda: len(chain.runs_of(2)) == 2 and chain.state(2) == "review", timeout=60)
    assert "Write it in French" in chain.crew.asked(2)[told_before].text


@pytest.mark.parametrize(
    ("action", "promise"),
    [("resume", "Autopilot runs that again"), ("pause", "Autopilot is paused, so"), ("stop", "Autopilot is off, so")],
)
def test_reject_dialog_says_whether_what_was_built_on_it_runs_again(chain, action, promise):
    first, *_ = runs_in(chain)
    chain.tell(action)

    assert promise in first.page().partition('id="reject-run"')[2].partition("</dialog>")[0]


def test_review_leads_on_to_the_next(chain):
    first, second, last = runs_in(chain)

    assert f'data-then="/agents/hermes/runs/{second.id}?after={first.id}"' in first.page()
    assert "Accept and next" in first.page()
    first.must("accept")
    second.must("accept")
    assert "Accept and next" not in last.page()


def test_confirming_a_stack_does_not_confirm_a_goal_in_it_that_has_changed(chain):
    _, second, _ = runs_in(chain)
    chain.edit(1, full_prompt="/goal Do step 1. Differently.")

    assert refusal(second.post("accept", confirm=True)) == (409, "wrong_state")
    assert chain.ticked == []
