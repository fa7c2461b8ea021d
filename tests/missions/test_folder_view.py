"""What the planner is shown of a folder and of attached files, and where those end up."""

import pytest

from missions import attachments
from missions.planner.folder_view import view_of_folder
from tests.support.documents import fill, pdf_with
from tests.support.folders import shell
from tests.support.office import application
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_plan

KEY = "sk-ant-api03-" + "a1B2" * 12


def attach(app, name, content):
    return app.operator.post("/__hermes_plannings/attachments", params={"name": name}, content=content)


def committed(app, memory_rig, **wish):
    memory_rig.model.says(make_plan(title="Pottery day"))
    draft = app.post("optimize", {"input": "A workshop", **wish}).json()
    return app.post("commit", {"draft_id": draft["draft_id"]}).json()["mission"]


@pytest.mark.parametrize("in_git", [True, False])
def test_nothing_ignored_hidden_or_secret_is_shown(workspace, tmp_path, in_git):
    private = ["diary.txt", "build/out.js", "src/local.cfg", ".env", "prod.env", "id_rsa", "my.pem", "Secrets/a.md"]
    files = {".gitignore": "diary.txt\nbuild/\npackage.json\n", "src/.gitignore": "local.cfg", "src/app.py": "code"}
    fill(workspace, files | dict.fromkeys([*private, "package.json"], "PRIVATE") | {"README.md": f"# Kiln\n{KEY}"})
    fill(tmp_path, {"outside.txt": "PRIVATE"})
    (workspace / "pyproject.toml").symlink_to(tmp_path / "outside.txt")
    if in_git:
        shell("git init -q", workspace)

    view = view_of_folder(workspace)

    assert "prod.env" not in view
    assert view.split("\n\n")[int(in_git)].split("\n> ")[1:] == ["README.md", "src/", "src/app.py"]
    assert "> # Kiln" in view
    assert "PRIVATE" not in view
    assert KEY not in view


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_readme_reads_the_same_however_it_was_saved(workspace, encoding):
    fill(workspace, {"ReadMe.TXT": "Café\r\nKiln".encode(encoding)})

    assert view_of_folder(workspace).endswith("ReadMe.TXT:\n> Café\n> Kiln")


def test_project_that_an_outer_repository_ignores_is_still_listed(workspace):
    fill(workspace, {".gitignore": "*", "project/app.py": ""})
    shell("git init -q", workspace)

    assert view_of_folder(workspace / "project").endswith("> app.py")


def test_large_folder_gives_a_bounded_view(workspace):
    fill(workspace, {"README.md": "word " * 10_000} | {f"notes/{number}.md": "" for number in range(500)})

    view = view_of_folder(workspace)

    assert "(and more)" in view
    assert len(view) < 12_000


def test_planner_gets_the_view_and_the_operator_is_shown_the_same(app, memory_rig, workspace):
    fill(workspace, {"README.md": "A kiln log"})
    wish = {
        "input": "A guide",
        "workspace": str(workspace),
        "attachments": [attach(app, "a.csv", b"x,45").json()["id"]],
    }
    memory_rig.model.says(QUESTIONS, make_plan(facts="Made up"))
    planning = Planning(app, app.operator.post("/__hermes_plannings", json=wish).json()["planning"]["id"])
    shown = planning.settled()["shown"]
    planning.post("write", answers=["Twelve wheels", "", "", ""])
    draft_id = planning.settled()["draft_id"]

    assert "A kiln log" in shown
    assert "x,45" in shown
    for_questions, for_plan = memory_rig.model.asked
    assert shown in for_questions.text
    assert shown in for_plan.text
    assert "A kiln log" in app.operator.get(f"/agents/hermes/drafts/{draft_id}").text
    assert not (workspace / "a.csv").exists()
    facts = app.post("commit", {"draft_id": draft_id}).json()["mission"]["facts"]
    assert facts.startswith("A guide\n\nWhat exists today?\nTwelve wheels\n\nFiles that I attached")


def test_planner_is_told_the_branch_the_uncommitted_files_and_the_instructions_for_agents(workspace):
    fill(workspace, {"AGENTS.md": "Run the tests with tox.", "draft.py": ""})
    shell("git init -q -b release", workspace)

    view = view_of_folder(workspace)

    for words in ("release", "?? draft.py", "Run the tests with tox."):
        assert words in view


def test_planner_reads_attached_office_files_and_pdfs_and_a_cut_is_named(app, memory_rig):
    files = {"rules.pdf": pdf_with("Ask for at most 3,500"), "old.docx": application(), "log.txt": b"row " * 50_000}
    memory_rig.model.says(make_plan())
    ids = [attach(app, name, content).json()["id"] for name, content in files.items()]

    app.post("optimize", {"input": "A grant", "attachments": ids}).raise_for_status()

    (request,) = memory_rig.model.asked
    for words in ("Ask for at most 3,500", "2025 | 4 | 64", "The start of log.txt (cut after"):
        assert words in request.text
    assert len(request.text) < 80_000


def test_planner_may_ask_for_listed_files_before_its_questions_and_again_before_the_plan(
    app, memory_rig, workspace, tmp_path
):
    notes = {f"notes/{number}.md": f"Note number {number}." for number in range(13)}
    fill(workspace, notes | {".env": "PRIVATE", ".gitignore": "diary.md", "diary.md": "PRIVATE", "app.py": "CODE"})
    fill(tmp_path, {"outside.md": "PRIVATE"})
    (workspace / "link.md").symlink_to(tmp_path / "outside.md")
    forbidden = [".env", "diary.md", "link.md", "../outside.md", str(tmp_path / "outside.md"), "notes/"]
    memory_rig.model.says({"read": list(notes)}, QUESTIONS, {"read": [*forbidden, "./app.py"]}, make_plan())
    wish = {"input": "A guide", "workspace": str(workspace)}

    planning = Planning(app, app.operator.post("/__hermes_plannings", json=wish).json()["planning"]["id"])
    planning.settled()
    planning.post("write", answers=["", "", "", ""])
    done = planning.settled()

    _, for_questions, _, for_plan = memory_rig.model.asked
    assert "Note number 11." in for_questions.text
    assert "Note number 12." not in for_plan.text
    assert "PRIVATE" not in for_plan.text
    assert '{"read"' not in for_plan.text
    assert "CODE" in done["shown"]
    assert done["shown"] in for_plan.text
    assert "Asked for and not sent" in done["shown"]
    assert "CODE" in app.operator.get(f"/agents/hermes/drafts/{done['draft_id']}").text


def test_attachment_never_replaces_a_file(app, memory_rig, workspace):
    fill(workspace, {"logo.png": "mine", "same.txt": "same"})
    ids = [
        attach(app, name, content).json()["id"] for name, content in (("logo.png", b"\0new"), ("same.txt", b"same"))
    ]

    mission = committed(app, memory_rig, workspace=str(workspace), attachments=ids)

    assert {file.name: file.read_bytes() for file in workspace.iterdir()} == {
        "logo.png": b"mine",
        "logo (2).png": b"\0new",
        "same.txt": b"same",
    }
    assert mission["facts"].endswith("logo (2).png, same.txt")


def test_mission_without_a_folder_gets_one_for_its_attachments(app, memory_rig, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))

    mission = committed(app, memory_rig, workspace="", attachments=[attach(app, "a.txt", b"A").json()["id"]])

    assert mission["workspace"] == str(tmp_path / "Missions/pottery-day")
    assert (tmp_path / "Missions/pottery-day/a.txt").read_text() == "A"


@pytest.mark.parametrize("name", ["../a", "a/b", "a\\b", ".bashrc", "a\nb", "", "é" * 101])
def test_bad_name_is_refused(app, name):
    assert list(attach(app, name, b"A").json()["fields"]) == ["name"]


def test_only_files_that_nothing_refers_to_are_swept(app, memory_rig, monkeypatch):
    used, unused = (attach(app, "a.txt", b"A").json()["id"] for _ in range(2))
    memory_rig.model.says(make_plan())
    app.post("optimize", {"input": "A guide", "attachments": [used]}).raise_for_status()
    monkeypatch.setattr(attachments, "GRACE_SECONDS", -10)

    attach(app, "b.txt", b"B")

    assert [file.parent.name for file in attachments.attached_files([used, unused])] == [used]
    assert "attach it again" in app.post("optimize", {"input": "A", "attachments": [unused]}).json()["error"]


def test_planner_and_preview_give_the_names_that_attached_files_will_have(app, memory_rig, workspace):
    fill(workspace, {"prices.csv": "old"})
    ids = [attach(app, "prices.csv", content).json()["id"] for content in (b"tea,3", b"cake,4")]
    memory_rig.model.says(make_plan())

    draft = app.post("optimize", {"input": "A café", "workspace": str(workspace), "attachments": ids}).json()
    preview = app.operator.get(draft["url"]).text
    app.post("commit", {"draft_id": draft["draft_id"]}).raise_for_status()

    for name, text in (("prices (2).csv", "tea,3"), ("prices (3).csv", "cake,4")):
        assert f"{name}:\n> {text}" in memory_rig.model.asked[0].text
        assert f"<code>{name}</code>" in preview
        assert (workspace / name).read_text() == text


def test_new_plan_from_a_mission_does_not_name_its_attached_files(app, memory_rig, workspace):
    ids = [attach(app, "prices.csv", b"tea,3").json()["id"]]
    mission = committed(app, memory_rig, workspace=str(workspace), attachments=ids)
    app.post("facts", {"facts": f"{mission['facts']}\n\nWe open at ten"})

    editor = app.operator.get("/agents/hermes/editor", params={"from": mission["id"]}).text

    assert ">A workshop\n\nWe open at ten</textarea>" in editor


def test_too_many_attachments_are_refused_in_plain_words(app):
    ids = [attach(app, "a.txt", b"A").json()["id"]] * 11

    response = app.post("optimize", {"input": "A", "attachments": ids})

    assert response.json()["fields"] == {"attachments": "Give a list of at most 10 attached files."}
