import pytest

from tests.support.documents import fill
from tests.support.model import Step


@pytest.mark.only("hermes")
def test_what_hermes_really_records_is_drawn(own_rig):
    rig = own_rig(start=False)
    fill(
        rig.server.file.parent,
        {"skills/glazing/SKILL.md": "---\nname: glazing\ndescription: Mixes glazes\n---\nSieve."},
    )
    rig.server.start()
    remembers = Step(tool=("memory", {"action": "add", "target": "memory", "content": "Celadon runs"}))
    rig.model.says(Step(tool=("skill_view", {"name": "glazing"})), remembers, "Noted.")
    rig.chat("Test tiles")

    page = rig.server.operator.get("/agents/hermes/memory").text

    for dot in ("Test tiles: Conversation", "Celadon runs: Memory", "glazing: Skill"):
        assert dot in page

    too_long = [{"action": "add", "content": text} for text in ("Celadon runs", "x" * 3000)]
    rig.model.says(Step(tool=("memory", {"target": "memory", "operations": too_long})), remembers, "Noted.")
    rig.chat("In vain")

    assert "In vain" not in rig.server.operator.get("/agents/hermes/memory").text
