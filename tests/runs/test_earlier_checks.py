"""Accepted work stays right: its checks hold for every later result."""

import pytest

from tests.support.autopilot import CHAIN, Piloted, writing
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids
from tests.support.server import wait_until

PRICE_IS_RIGHT = "grep -x 45 price.txt"
BREAK_IT = "echo 40 > price.txt; touch page.html"


@pytest.fixture
def rig(memory_rig):
    return memory_rig


def accept_the_price(rig, check=PRICE_IS_RIGHT, **fields):
    run = Run.reviewed(rig, "echo 45 > price.txt", checks=[check], **fields)
    run.must("accept")
    return run


def later(rig, *steps, **fields):
    rig.model.says(*steps, "Done.")
    return Run.start(rig, goal=3, **{"place": "copy", **fields})


def accepted_checks(rig):
    def at_rest():
        answer = rig.server.operator.get("/__hermes_checks").json()
        return not answer["running"] and answer

    return wait_until(at_rest, timeout=60)["checks"]


def kinds_of_need(rig):
    return [need["kind"] for need in rig.server.operator.get("/__needs").json()["needs"]]


def retire(rig, command=PRICE_IS_RIGHT):
    return rig.server.operator.post("/__hermes_checks/retire", json={"goalId": goal_ids(rig)[0], "command": command})


def test_the_agent_is_told_of_them_and_mends_one_that_it_breaks(rig):
    labelled = {"command": PRICE_IS_RIGHT, "label": "A seat costs 45"}
    rig.server.post("create", make_plan(mini_goals=[make_goal(1, checks=[labelled]), make_goal(2), make_goal(3)]))
    first = accept_the_price(rig)
    del rig.model.log[:]

    run = later(rig, Step(shell=BREAK_IT), "Done.", Step(shell="echo 45 > price.txt")).reaches("review")

    assert first.read()["checks"][0]["label"] == "A seat costs 45"
    assert f"A seat costs 45\n$ {PRICE_IS_RIGHT}" in rig.model.asked[0].text
    assert "they fail on your result" in rig.model.asked[2].last
    assert run["earlierChecks"] == [
        labelled | {"goalId": goal_ids(rig)[0], "passed": True, "passedBefore": True, "output": "45"}
    ]


def test_one_that_was_failing_is_not_held_against_it_and_shows_in_today(rig):
    accept_the_price(rig)
    (rig.workspace / "price.txt").write_text("50\n")

    run = later(rig, Step(shell="touch page.html"))

    (check,) = run.reaches("review")["earlierChecks"]
    assert (check["passedBefore"], check["passed"]) == (False, False)
    assert run.must("accept")["acceptedAnyway"] is False
    assert "check" in kinds_of_need(rig)
    retire(rig).raise_for_status()
    assert "check" not in kinds_of_need(rig)


def test_the_same_command_runs_once(rig, tmp_path):
    counting = f"echo >> {tmp_path}/count"
    accept_the_price(rig, counting)
    (tmp_path / "count").unlink()

    later(rig, checks=[counting]).reaches("review")

    assert (tmp_path / "count").read_text() == "\n\n"


def test_those_of_an_attended_goal_another_folder_or_an_undone_run_do_not_count(rig, tmp_path):
    goals = [make_goal(1, attended=True), make_goal(2, actor="agent"), make_goal(3), make_goal(4, actor="agent")]
    rig.server.post("create", make_plan(mini_goals=goals))
    (other := tmp_path / "other").mkdir()
    accept_the_price(rig)
    accept_the_price(rig, goal=2, workspace=str(other))
    accept_the_price(rig, goal=4).must("undo")

    assert later(rig).reaches("review")["earlierChecks"] == []


def test_they_can_be_turned_off(rig):
    accept_the_price(rig)

    assert later(rig, Step(shell=BREAK_IT), earlierChecks=False).reaches("review")["earlierChecks"] == []


def test_one_that_was_approved_confined_stays_confined(rig, tmp_path):
    accept_the_price(rig, f"touch {tmp_path}/escaped; true", yolo=False, permissions="edits")

    assert later(rig, permissions="all").reaches("review")["earlierChecks"][0]["passed"] is True
    assert not (tmp_path / "escaped").exists()


def test_work_that_was_accepted_meanwhile_is_checked_before_accept(rig):
    breaker = Run.reviewed(rig, "touch debug.log", goal=3)
    accept_the_price(rig, "test ! -e debug.log")

    assert breaker.post("accept").status_code == 202

    assert 'A check of "Finish step 1" failed' in breaker.reaches("review")["reason"]
    assert not (rig.workspace / "debug.log").exists()
    assert breaker.must("accept", anyway=True)["acceptedAnyway"] is True
    wait_until(lambda: "check" in kinds_of_need(rig))


@pytest.mark.parametrize("ruling", ["done", "continue"])
def test_an_objection_asks_the_operator_at_once_who_may_retire_the_check(rig, ruling):
    accept_the_price(rig)
    rig.model.judges(ruling, "done")
    run = later(rig, Step(shell=BREAK_IT), "The page is made.\n\nWRONG CHECK: this goal lowers the price.")

    paused = run.reaches("paused")

    assert paused["reason"] == "The agent says that a check is wrong: this goal lowers the price."
    assert paused["turns"] == 1
    assert retire(rig, "true").status_code == 404
    assert retire(rig).json()["checks"] == []
    run.must("resume")
    assert run.reaches("review")["turns"] == {"done": 1, "continue": 2}[ruling]


def test_retries_go_on_only_while_they_change_something(rig):
    accept_the_price(rig)

    paused = later(rig, Step(shell=BREAK_IT), "Done.", Step(shell="touch more"), "Done.").reaches("paused")

    assert paused["turns"] == 3
    assert "changed nothing" in paused["reason"]


def test_the_board_runs_them_all_in_a_copy_after_the_set_up(rig):
    accept_the_price(rig, f"test -f prepared && touch litter && {PRICE_IS_RIGHT}", setup="touch prepared")

    for price, passed in (("45", True), ("50", False)):
        (rig.workspace / "price.txt").write_text(f"{price}\n")
        assert rig.server.operator.post("/__hermes_checks/run", json={}).status_code == 202
        assert [check["passed"] for check in accepted_checks(rig)] == [passed]
    assert [path.name for path in rig.workspace.iterdir()] == ["price.txt"]


def test_they_are_run_before_the_verdict_is_asked_for(rig):
    rig.server.post("create", make_plan(2))
    accept_the_price(rig)
    (rig.workspace / "price.txt").write_text("50\n")

    rig.server.post("tick", {"goalId": goal_ids(rig)[1], "done": True})

    kinds = wait_until(lambda: "verdict" in (kinds := kinds_of_need(rig)) and kinds, timeout=60)
    assert kinds == ["check", "verdict"]
    assert "1 of the accepted work's checks failed" in rig.server.operator.get("/agents/hermes/mission").text


def test_a_folder_that_is_gone_is_no_pass(rig):
    accept_the_price(rig)
    rig.workspace.rename(rig.workspace.with_name("moved"))

    rig.server.operator.post("/__hermes_checks/run", json={})

    (check,) = accepted_checks(rig)
    assert check["passed"] is None
    assert check["output"]


def test_work_that_is_not_yet_accepted_holds_what_builds_on_it(rig):
    mission = Piloted(rig, CHAIN)
    mission.crew.first(2, writing(2, "mv 1.txt 2.txt"), "Done.", "Done.")

    assert mission.start().rests() == ["review", "paused", None]
    assert mission.runs_of(2)[0]["earlierChecks"][0]["passed"] is False


def test_a_failure_on_top_of_unaccepted_work_excuses_no_other_run(rig):
    mission = Piloted(rig, {1: [], 2: [], 3: [2], 4: []})
    mission.crew.first(2, writing(2, "touch 2.txt debug.log"))
    mission.start(only=[2]).reaches(2, "review")
    mission.crew.first(1, writing(1))
    accept_the_price(rig, "test ! -e debug.log && ! test -e a -a -e b")
    mission.crew.first(4, writing(4, "touch a"))
    (other := Run.start(rig, goal=4, place="copy")).reaches("review")

    on_top = mission.start(only=[2, 3]).reaches(3, "review").read()

    assert on_top["earlierChecks"][0]["passedBefore"] is False
    assert "check" not in kinds_of_need(rig)
    (rig.workspace / "b").touch()
    assert other.post("accept").status_code == 202
    assert 'A check of "Finish step 1" failed' in other.reaches("review")["reason"]


def test_one_that_a_foundation_mends_holds_what_builds_on_it_after_an_update(rig):
    mission = Piloted(rig, {1: [], 2: [], 3: [2]})
    mission.crew.first(1, writing(1, "echo 45 > price.txt"))
    accept_the_price(rig)
    (rig.workspace / "price.txt").write_text("50\n")
    mission.crew.first(2, writing(2, "touch 2.txt; echo 45 > price.txt"))
    on_top = mission.start(only=[2, 3]).reaches(3, "review")

    on_top.must("update")

    assert mission.reaches(3, "review").read()["earlierChecks"][0]["passedBefore"] is True


def test_the_board_runs_nothing_unconfined_that_was_approved_confined(rig, tmp_path, monkeypatch):
    escape = f"touch {tmp_path}/escaped; true"
    accept_the_price(rig, escape, setup=escape, yolo=False, permissions="edits")
    monkeypatch.setattr("core.confinement.methods.passes_probe", lambda method: False)

    rig.server.operator.post("/__hermes_checks/run", json={})

    (check,) = accepted_checks(rig)
    assert check["passed"] is None
    assert "cannot confine" in check["output"]
    assert not (tmp_path / "escaped").exists()
