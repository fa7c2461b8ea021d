"""What only a real agent does."""

import pytest

from tests.support.model import Step


@pytest.mark.only("claude-code")
def test_text_from_a_dropped_connection_is_taken_back(rig):
    rig.model.says(Step("This will be cut", cut=True), "The whole answer.")
    turn = rig.chat()

    assert turn.reply == "The whole answer."
    assert turn.infos("reset")[0]["discard"] == len("This will be cut")


@pytest.mark.only("hermes")
def test_provider_holds_for_one_turn_and_an_unknown_one_fails(rig):
    session_id = rig.chat(provider="custom", model="scripted-2").session_id
    assert rig.send(sessionId=session_id, provider="nonesuch", model="x").outcome == "agent_failed"
    rig.chat(sessionId=session_id)

    assert [asked.model for asked in rig.model.asked] == ["scripted-2", "scripted-1"]


@pytest.mark.only("hermes")
def test_approval_outlasts_the_minute_after_which_hermes_would_give_up(rig):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), "Finished.")
    turn = rig.send()
    request_id = turn.until("approval")["requestId"]

    # The stream's comments come every 15 seconds, so five of them take longer than that minute.
    turn.until_comments(5)
    turn.post("answer", requestId=request_id, allow=True)

    assert (turn.outcome, doomed.exists()) == ("done", False)


@pytest.mark.only("hermes")
@pytest.mark.parametrize("going_on", ["Herons stand still, and wait.", ", and wait."], ids=["repeats", "continues"])
def test_reply_that_broke_off_once_reads_once_with_a_notice(rig, going_on):
    rig.model.says(Step("Herons stand still", cut=True), going_on)
    turn = rig.chat()

    assert turn.reply.replace("\n", "") == "Herons stand still, and wait."
    assert "broke off" in turn.infos("notice")[0]["message"]


@pytest.mark.only("hermes")
def test_reply_that_always_breaks_off_gives_the_cause_and_the_fragment_once(rig):
    rig.model.says(Step("Herons stand", cut=True))
    turn = rig.send().finish()

    assert turn.reply == "Herons stand"
    assert turn.ending["message"].startswith("The provider's reply broke off each time")


@pytest.mark.hermes_next
@pytest.mark.only("hermes")
def test_long_wait_for_the_provider_names_our_own_way_to_stop(own_rig):
    rig = own_rig(start=False)
    rig.configure_hermes(agent={"auto_recovery_cycles": 1})
    rig.server.start()
    rig.model.says(Step(status=503))
    turn = rig.send()

    notice = ""
    while "retrying automatically" not in notice:
        notice = turn.until("notice")["message"]

    assert notice.endswith("press Stop to cancel")
    turn.post("stop")
