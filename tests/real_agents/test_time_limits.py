"""Our time limits hold against what the real agents do by themselves while they wait."""

from tests.support.model import Step


def test_agent_that_waits_for_its_model_counts_as_silent(own_rig):
    rig = own_rig(SILENCE_TIMEOUT=4)
    rig.health()
    rig.model.says(Step("Half a thought", holds=(2,)))

    turn = rig.send()

    assert (turn.outcome, turn.reply) == ("timeout", "Half a ")


def test_agent_leaves_an_unanswered_approval_for_us_to_deny(own_rig):
    rig = own_rig(ANSWER_TIMEOUT=7, SILENCE_TIMEOUT=5)
    rig.health()
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")

    turn = rig.chat()

    assert [info["outcome"] for info in turn.infos("answered")] == ["expired"]
    assert doomed.exists()
