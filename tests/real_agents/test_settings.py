"""The agents work with the settings that the operator has today."""

import json

import pytest

from tests.support.model import MODELS, Model, Step
from tests.support.runs import Run


@pytest.mark.only("claude-code")
def test_folders_own_model_holds_on_resume_and_after_a_turn_with_another(rig):
    (rig.workspace / ".claude").mkdir()
    (rig.workspace / ".claude/settings.json").write_text('{"model": "small-one"}')

    session_id = rig.chat().session_id
    for fields in ({}, {"model": "large-one"}, {}):
        rig.chat(sessionId=session_id, **fields)

    assert [asked.model for asked in rig.model.asked] == ["small-one", "small-one", "large-one", "small-one"]


@pytest.mark.only("hermes")
def test_active_profile_is_used_throughout(own_rig):
    rig = own_rig()
    rig.chat()
    root = rig.server.file.parent
    (work := root / "profiles/work").mkdir(parents=True)
    rig.configure_hermes(work, model={"default": MODELS[1]})
    (root / "active_profile").write_text("work\n")
    rig.server.operator.post("/__hermes_status/check", json={"agent": "hermes"})
    rig.model.reset()
    rig.model.says(Step(tool=("memory", {"action": "add", "target": "memory", "content": "Herons nest"})), "Saved.")

    session_id = rig.chat().session_id
    Run.start(rig).reaches("review")

    assert {asked.model for asked in rig.model.asked + rig.model.judged} == {MODELS[1]}
    assert "Herons nest" in rig.server.operator.get("/agents/hermes/memory").text
    assert session_id in rig.server.operator.get("/agents/hermes/sessions").text
    assert "<dt>Profile</dt><dd>work</dd>" in rig.server.operator.get("/agents/hermes/overview").text
    assert rig.server.file.exists()


@pytest.mark.only("hermes")
def test_resumed_conversation_follows_the_provider_to_its_new_address(own_rig, request):
    rig, moved = own_rig(), Model()
    request.addfinalizer(moved.close)
    session_id = rig.chat(model=MODELS[1]).session_id
    rig.chat(sessionId=session_id, model=MODELS[1])
    rig.configure_hermes(model={"base_url": f"{moved.url}/v1"})
    moved.says("From the new address.")

    assert rig.chat(sessionId=session_id).reply == "From the new address."


@pytest.mark.only("hermes")
def test_skills_are_listed_as_hermes_lists_them(own_rig, tmp_path):
    rig = own_rig(start=False)
    own = rig.server.file.parent / "skills"
    for folder, text in {
        tmp_path / "shared/kettle": "---\nname: kettle\ndescription: Use when: it boils\n---\nBody\n",
        own / "plain": "---\nname: plain\n---\n# Title\nIts first line\n",
        own / "off": "---\nname: off-one\ndescription: Switched off\n---\nBody\n",
        own / "other": "---\nname: elsewhere\ndescription: Not here\nplatforms: [windows]\n---\nBody\n",
    }.items():
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_text(text)
    rig.configure_hermes(skills={"external_dirs": [str(tmp_path / "shared")], "disabled": ["off-one"]})
    rig.server.start()
    rig.model.says(Step(tool=("skills_list", {})), "Listed.")

    rig.chat()

    theirs = {one["name"]: one["description"] for one in json.loads(rig.model.asked[-1].last)["skills"]}
    assert theirs == {"kettle": "Use when: it boils", "plain": "Its first line"}
    page = rig.server.operator.get("/agents/hermes/skills").text
    assert page.count('class="row-title"') == len(theirs)
    for description in theirs.values():
        assert description in page
