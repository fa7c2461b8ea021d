"""All that a run spends is counted, as it is spent."""

import signal

import psutil
import pytest

from core.processes.lineage import still_running
from tests.support.model import PRICED_MODEL, Step
from tests.support.runs import Run
from tests.support.server import wait_until

COST_OF_A_CALL = {"hermes": 0.01, "claude-code": 0.005}


@pytest.fixture
def priced(own_rig):
    rig = own_rig(start=False)
    rig.configure_hermes(model={"default": PRICED_MODEL["id"]})
    rig.server.start()
    return rig


def cost_of_all_calls(rig):
    return COST_OF_A_CALL[rig.agent] * len(rig.model.log)


@pytest.mark.only("hermes")
def test_subagents_and_the_judge_are_counted(priced):
    priced.model.subagent_says(Step(shell="true"), Step(shell="echo again"), "There are 42.")
    priced.model.says(Step(delegates=True), "I have asked.", "It found 42.")

    cost = Run.start(priced).reaches("review")["costUsd"]

    assert {request.kind for request in priced.model.log} == {"agent", "subagent", "judge"}
    assert cost == pytest.approx(cost_of_all_calls(priced))


@pytest.mark.only("hermes")
def test_cap_holds_in_the_middle_of_a_turn_and_for_a_subagent(priced):
    priced.model.subagent_says(*(Step("Counting", delay=0.2, shell=f"echo {number}") for number in range(30)))
    priced.model.says(Step(delegates=True), Step("I am waiting", holds=(1,)))

    paused = Run.start(priced, maxCostUsd=0.04).reaches("paused")

    assert "$0.04 budget is spent" in paused["reason"]
    assert len(priced.model.log) <= 7


def test_crash_loses_at_most_one_call(priced):
    priced.model.says(*(Step(shell=f"echo {number}") for number in range(5)), Step("Never ending", holds=(1,)))
    run = Run.start(priced)
    wait_until(lambda: len(priced.model.asked) == 6, timeout=120)
    five_calls = pytest.approx(5 * COST_OF_A_CALL[priced.agent])
    wait_until(lambda: run.read()["costUsd"] == five_calls, timeout=5)

    priced.server.stop(signal.SIGKILL)
    priced.server.start()

    assert run.reaches("interrupted")["costUsd"] == five_calls


def test_agent_does_not_go_on_spending_while_the_server_is_down(priced):
    # Hermes takes up to a second to end, in which a model that answers at once could be asked any number of times.
    priced.model.says(Step(shell="echo first"), Step("Never ending", holds=(1,), shell="echo second"), "Done.")
    Run.start(priced)
    wait_until(lambda: len(priced.model.asked) == 2, timeout=120)
    keepers = psutil.Process(priced.server.process.pid).children()
    agents = {agent for keeper in keepers for agent in keeper.children()}
    assert still_running(agents)

    priced.server.stop(signal.SIGKILL)

    wait_until(lambda: not still_running(agents), timeout=60)
    assert len(priced.model.asked) == 2
