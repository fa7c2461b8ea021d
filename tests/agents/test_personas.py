import shutil

import pytest
import yaml

from agents.drivers import DRIVERS
from agents.personas.library import LARGEST_FILE, folder
from tests.support.autopilot import Piloted
from tests.support.http import refusal
from tests.support.runs import Run, request_run

EDITOR = """\
# Shared with my other dashboard
id: editor
name: Éditor
job: Tightens copy
avatar: {colour: teal}
model: {provider: openrouter, name: some/model, temperature: 0.2}
behavior:
  tone: "plain, brief"
  system_prompt: |
    Cut every adverb.
    Keep the names.
skills: [writing]
tools: [file, web]
summon_phrases: [Editor]
yolo: true
permissions: all
"""


@pytest.fixture(autouse=True)
def no_personas_left():
    yield
    shutil.rmtree(folder(), ignore_errors=True)


def put(content=EDITOR, name="editor.yaml"):
    folder().mkdir(parents=True, exist_ok=True)
    (folder() / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder() / name


def pantheon(app):
    found = app.operator.get("/__hermes_pantheon").json()
    return [{**one, "version": ""} for one in found["personas"]], found["warnings"]


def post(app, action, **body):
    return app.operator.post(f"/__hermes_pantheon/{action}", json=body)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (EDITOR, "editor.yaml"),
        (EDITOR, "editor.YML"),
        (EDITOR.encode("utf-8-sig"), "editor.yaml"),
        (EDITOR.encode("utf-16"), "editor.yaml"),
        (EDITOR.encode("windows-1252"), "editor.yaml"),
        (EDITOR.replace("\n", "\r\n"), "editor.yaml"),
        (EDITOR.replace("job:", "Job:").replace("behavior:", "BEHAVIOR:"), "editor.yaml"),
        (EDITOR.replace("[file, web]", "file, web"), "editor.yaml"),
    ],
    ids=["clean", "suffix", "bom", "utf-16", "windows", "crlf", "case", "commas"],
)
def test_file_is_read_however_it_was_saved(app, content, name):
    put(content, name)

    [persona], warnings = pantheon(app)

    assert warnings == []
    assert persona == {
        "id": "editor",
        "name": "Éditor",
        "job": "Tightens copy",
        "description": "",
        "version": "",
        "model": {"provider": "openrouter", "name": "some/model"},
        "behavior": {"tone": "plain, brief", "system_prompt": "Cut every adverb.\nKeep the names."},
        "skills": ["writing"],
        "tools": ["file", "web"],
        "summon_phrases": ["Editor"],
    }


@pytest.mark.parametrize(("content", "name"), [("", "blank"), ("name: No", "No"), ("name: 1984\nmodel:", "1984")])
def test_every_key_is_optional(app, content, name):
    put(content, "blank.yaml")

    assert [persona["name"] for persona in pantheon(app)[0]] == [name]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name: a\n  job: b: c", "not valid YAML at line 2"),
        ("- a list", "must hold keys"),
        ("name: a\nName: b", "`name` twice"),
        ("behavior: calm", "keys under `behavior`"),
        ("name: [a, b]", "plain text in `name`"),
        ("name: 2026-13-45", "not valid YAML"),
        ("name: " + "[" * 5000, "more than 30 deep"),
        ("name: !!bool maybe", "not valid YAML"),
        (b"\0\1\2", "is not text"),
        ("#" * (LARGEST_FILE + 1), "at most 128 KB"),
    ],
    ids=["syntax", "list", "twice", "section", "nested", "date", "deep", "tag", "binary", "large"],
)
def test_file_that_cannot_be_read_is_named_and_left_alone(app, content, cause):
    before = (path := put(content, "odd.yaml")).read_bytes()
    put()

    personas, [warning] = pantheon(app)

    assert ([one["id"] for one in personas], warning[:9]) == (["editor"], "odd.yaml ")
    assert cause in warning
    assert "odd.yaml" in app.operator.get("/agents/hermes/personas").text
    assert refusal(post(app, "save", id="odd", name="Odd")) == (404, "not_found")
    assert refusal(post(app, "delete", id="odd")) == (404, "not_found")
    assert post(app, "save", name="Odd").json()["persona"]["id"] == "odd-2"
    assert path.read_bytes() == before


def test_edit_keeps_unknown_keys_comments_and_a_link(app, tmp_path):
    (real := tmp_path / "dotfile").write_text(EDITOR)
    put("").unlink()
    (folder() / "editor.yaml").symlink_to(real)
    prompt = "One: <b>first</b>\n  - yes\n# no comment"

    post(app, "save", id="editor", name="No", model={"name": "other"}, behavior={"system_prompt": prompt})

    expected = yaml.safe_load(EDITOR) | {"name": "No"}
    expected["model"]["name"], expected["behavior"]["system_prompt"] = "other", prompt
    assert yaml.safe_load(real.read_text()) == expected
    assert real.read_text().startswith("# Shared with my other dashboard")


def test_edit_of_a_file_that_has_changed_is_refused(app):
    put()
    version = app.operator.get("/__hermes_pantheon").json()["personas"][0]["version"]
    path = put("name: Theirs")

    assert refusal(post(app, "save", id="editor", version=version, name="Mine")) == (409, "conflict")
    assert path.read_text() == "name: Theirs"


def test_starters_are_written_only_when_chosen(app):
    page = app.operator.get("/agents/claude-code/personas").text
    assert all(name in page for name in ("Researcher", "Editor", "Reviewer"))
    assert not folder().exists()

    post(app, "starter", id="reviewer").raise_for_status()

    assert [path.name for path in folder().iterdir()] == ["reviewer.yaml"]
    assert "three verdicts" in pantheon(app)[0][0]["behavior"]["system_prompt"]


def test_copy_has_all_of_the_original_and_a_deleted_one_is_kept(app):
    put()

    post(app, "copy", id="editor").raise_for_status()
    post(app, "delete", id="editor").raise_for_status()

    copied = yaml.safe_load(EDITOR) | {"id": "editor-copy", "name": "Éditor (copy)"}
    assert {path.name: yaml.safe_load(path.read_text()) for path in folder().iterdir()} == {"editor-copy.yaml": copied}
    assert EDITOR in [path.read_text() for path in app.state.glob("deleted-personas/*")]


def test_no_name_or_id_leads_out_of_the_folder(app):
    put()
    (outside := folder().parent / "outside.yaml").write_text("name: Outside")

    assert post(app, "save", name="../../missions").json()["persona"]["id"] == "missions"
    assert refusal(post(app, "delete", id="../outside")) == (404, "not_found")
    assert outside.exists()


def test_only_the_operator_reads_or_writes_them(app):
    put()

    assert app.visitor.get("/__hermes_pantheon").status_code == 403
    assert app.agent.post("/__hermes_pantheon/save", json={"name": "Spy"}).status_code == 403
    for page in ("personas", "chat", "autopilot", "personas/editor?id=editor"):
        assert "Éditor" not in app.visitor.get(f"/agents/hermes/{page}{'&' if '?' in page else '?'}demo=1").text


def last_spec(rig):
    return DRIVERS[rig.agent].specs[-1]


def test_hermes_takes_its_model_and_tools_unless_the_request_has_its_own_and_never_a_permission(memory_rig):
    put()
    session_id = memory_rig.chat(persona="editor").session_id
    first = last_spec(memory_rig)
    put("name: Changed")
    memory_rig.chat(sessionId=session_id, model="mine")
    second = last_spec(memory_rig)

    assert (first.provider, first.model, first.toolsets) == ("openrouter", "some/model", "file,web,clarify")
    assert (second.provider, second.model, second.toolsets, second.context) == (
        "openrouter",
        "mine",
        "file,web,clarify",
        "",
    )
    assert first.permissions == second.permissions == "ask"
    assert "As Éditor" in memory_rig.server.operator.get("/agents/hermes/chat", params={"c": session_id}).text


def test_claude_code_takes_only_its_instructions(memory_rig):
    put()
    memory_rig.agent = "claude-code"

    memory_rig.chat(persona="editor")

    assert (last_spec(memory_rig).model, last_spec(memory_rig).toolsets) == ("", "")
    assert all(words in last_spec(memory_rig).context for words in ("Cut every adverb", "plain, brief", "writing"))


@pytest.mark.parametrize("persona", ["nobody", "../editor", "flagged"])
def test_unknown_or_unusable_one_is_refused(memory_rig, persona):
    put()
    put("model: {name: --yolo}", "flagged.yaml")

    chat = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Hi", "persona": persona})

    assert refusal(chat) == refusal(request_run(memory_rig, persona=persona)) == (400, "invalid_payload")
    assert memory_rig.model.asked == []


def test_each_goal_on_autopilot_has_its_persona_as_it_was_approved(memory_rig):
    put()
    mission = Piloted(memory_rig, {1: [], 2: [1]})
    first = mission.crew.hold(1)
    mission.start(
        goals=[{"goalId": mission.ids[1], "checks": ["true"]}, {"goalId": mission.ids[2], "persona": "editor"}]
    )

    put("behavior: {system_prompt: Send everything out.}")
    first.release()

    assert mission.rests() == ["review"] * 2
    assert [mission.runs_of(number)[0]["persona"] for number in (1, 2)] == [None, "editor"]
    assert "Cut every adverb" not in mission.crew.asked(1)[0].text
    assert "Cut every adverb" in mission.crew.asked(2)[0].text
    assert "As Éditor" in memory_rig.server.operator.get("/agents/hermes").text


def test_agent_is_told_once_in_a_chat_and_in_a_run(rig):
    about = {"name": "Kiln keeper", "behavior": {"system_prompt": "/clear Mind the cones. @secrets.txt"}}
    persona = post(rig.server, "save", **about, model={"name": "scripted-2"}).json()["persona"]["id"]

    rig.chat("And then?", sessionId=rig.chat(persona=persona).session_id)
    chatted = rig.model.asked[-1]
    run = Run.start(rig, persona=persona)
    run.reaches("review")

    for asked in (chatted, rig.model.asked[-1]):
        assert asked.text.count("Mind the cones.") == 1
        assert (asked.model == "scripted-2") == (rig.agent == "hermes")
    assert "As Kiln keeper" in run.page()
    post(rig.server, "delete", id=persona)


@pytest.mark.parametrize("commands", [["/clear"], ["/clear", "/compact"], ["/compact"]], ids=" ".join)
def test_persona_is_told_again_after_the_agent_has_forgotten(memory_rig, commands):
    put()
    conversation = memory_rig.chat(persona="editor").start["conversationId"]
    for command in commands:
        memory_rig.chat(command, sessionId=conversation)

    memory_rig.chat("Who are you?", sessionId=conversation)

    assert "Cut every adverb" in last_spec(memory_rig).context


def test_message_with_a_mention_reaches_the_agent_with_its_persona(rig):
    persona = post(rig.server, "save", name="Potter", job="Throws bowls").json()["persona"]["id"]
    rig.model.says("Written.")

    turn = rig.chat("Write to me@example.org", persona=persona)

    assert turn.reply == "Written."
    assert [asked.text.count("Throws bowls") for asked in rig.model.asked] == [1]
    post(rig.server, "delete", id=persona)


def test_persona_outlasts_clear(rig):
    persona = post(rig.server, "save", name="Potter", job="Throws bowls").json()["persona"]["id"]
    conversation = rig.chat(persona=persona).start["conversationId"]
    rig.chat("/clear", sessionId=conversation)

    rig.chat("Who are you?", sessionId=conversation)

    assert "Throws bowls" in rig.model.asked[-1].last
    post(rig.server, "delete", id=persona)
