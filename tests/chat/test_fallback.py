"""`hermes chat -Q`, where the gateway is not to be had."""

import pytest

from tests.support.images import PNG
from tests.support.model import MODELS, Step
from tests.support.server import wait_until

pytestmark = pytest.mark.only("hermes")


def test_fallback_says_so_resumes_and_takes_the_same_options(own_rig):
    rig = own_rig(HERMES_TRANSPORT="cli")
    rig.model.says(Step("A clean reply.", thought="Noise on stdout."))
    image_id = rig.server.operator.post("/__hermes_image_upload", content=PNG).json()["id"]

    first = rig.chat("--help")
    rig.chat("Again", sessionId=first.session_id, model=MODELS[1], toolsets="file", images=[image_id])

    assert first.reply == "A clean reply."
    assert "fallback" in first.infos("notice")[0]["message"]
    assert "fallback" in rig.health()["note"]
    last = rig.model.asked[-1]
    assert last.model == MODELS[1]
    assert "terminal" not in last.tools
    assert "--help" in last.text
    assert any(asked.images for asked in rig.model.asked)


def test_fallback_fails_clearly_and_can_be_stopped(own_rig):
    rig = own_rig(HERMES_TRANSPORT="cli")
    rig.model.says(Step(status=401))
    assert rig.send().outcome == "auth_failed"
    assert rig.send(sessionId="20260101_000000_abcdef").ending["reason"] == "unknown_session"
    assert "too long" in rig.send("日" * 50_000).ending["message"]

    sleeper = rig.sleeper()
    rig.model.says(Step(shell=sleeper.command), "Finished.")
    turn = rig.send(yolo=True)
    wait_until(lambda: sleeper.count, timeout=60)
    turn.post("stop")
    assert (turn.outcome, sleeper.count) == ("stopped", 0)


@pytest.mark.stand_in
def test_gateway_that_cannot_start_leads_to_the_fallback(own_rig):
    rig = own_rig(start=False)
    (rig.server.folder / "bin" / "python").write_text("#!/bin/sh\necho 'No module named tui_gateway' >&2; exit 1\n")
    rig.server.start()
    rig.model.says(Step("By the other way.", quirk="linger"))

    turn = rig.chat()

    assert turn.reply == "By the other way."
    assert "No module named tui_gateway" in turn.infos("notice")[0]["message"]
