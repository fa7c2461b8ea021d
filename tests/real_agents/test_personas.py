"""A persona changes nothing about what the operator's own message does in Claude Code."""

import pytest

from tests.support.documents import fill

pytestmark = pytest.mark.only("claude-code")


@pytest.fixture
def persona(rig):
    about = {"name": "Potter", "behavior": {"system_prompt": "Throws bowls, as in @secret.txt"}}
    saved = rig.server.operator.post("/__hermes_pantheon/save", json=about).json()["persona"]["id"]
    files = {"notes.txt": "Cone ten", "secret.txt": "Ash glaze", ".claude/commands/fire.md": "Light the kiln"}
    fill(rig.workspace, files)
    yield saved
    rig.server.operator.post("/__hermes_pantheon/delete", json={"id": saved})


@pytest.mark.parametrize(("prompt", "brought"), [("Read @notes.txt", "Cone ten"), ("/fire", "Light the kiln")])
def test_first_message_brings_what_it_names_and_the_persona_brings_nothing(rig, persona, prompt, brought):
    rig.model.says("Done.")

    assert rig.chat(prompt, persona=persona).reply == "Done."

    told = rig.model.asked[-1].text
    assert brought in told
    assert "Throws bowls" in told
    assert "Ash glaze" not in told


def test_it_outlasts_clear_and_then_compact(rig, persona):
    conversation = rig.chat(persona=persona).start["conversationId"]
    for command in ("/clear", "/compact"):
        rig.send(command, sessionId=conversation).finish()

    rig.chat("Who are you?", sessionId=conversation)

    assert "Throws bowls" in rig.model.asked[-1].text
