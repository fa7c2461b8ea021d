"""What came of the operator's goal is saved with its tick."""

from uuid import uuid4

import pytest

from missions.plans.limits import LIMITS
from tests.support.autopilot import Piloted
from tests.support.folders import names_in
from tests.support.plans import make_plan


def attach(app, name, content):
    return app.operator.post("/__hermes_plannings/attachments", params={"name": name}, content=content).json()["id"]


@pytest.fixture
def goal_id(app, workspace):
    mission = app.post("create", make_plan(title="Pottery day")).json()["mission"]
    work_in(app, workspace)
    return mission["mini_goals"][1]["id"]


def work_in(app, folder):
    stored = app.stored()
    stored["missions"][stored["active"]]["workspace"] = str(folder)
    app.write(stored)


def the_goal(app):
    return app.missions()["mission"]["mini_goals"][1]


def test_note_joins_the_notes_and_files_replace_none_however_often_it_is_sent(app, goal_id, workspace):
    (workspace / "quote.txt").write_text("Mine")
    app.post("notes", {"goalId": goal_id, "notes": "Ask for Ann"})
    body = {"goalId": goal_id, "done": True, "note": "It is 90", "attachments": [attach(app, "quote.txt", b"90")]}

    for _ in range(2):
        app.post("tick", body).raise_for_status()

    mention = "Files that I attached, which are in the folder: quote (2).txt"
    assert the_goal(app)["notes"] == f"Ask for Ann\n\nIt is 90\n\n{mention}"
    assert the_goal(app)["status"] == "done"
    assert {file.name: file.read_text() for file in workspace.iterdir()} == {
        "quote.txt": "Mine",
        "quote (2).txt": "90",
    }


def test_note_is_kept_though_the_goal_was_ticked_elsewhere_first(app, goal_id):
    app.post("tick", {"goalId": goal_id})

    app.post("tick", {"goalId": goal_id, "done": True, "note": "It is 90"})

    assert the_goal(app)["notes"] == "It is 90"
    assert [action for action, _ in app.activity()].count("tick") == 1


def test_mission_without_a_folder_gets_one(app, goal_id, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    work_in(app, "")

    mission = app.post("tick", {"goalId": goal_id, "attachments": [attach(app, "a.txt", b"A")]}).json()["mission"]

    assert mission["workspace"] == str(tmp_path / "Missions/pottery-day")
    assert (tmp_path / "Missions/pottery-day/a.txt").read_text() == "A"


@pytest.mark.parametrize(
    ("fault", "words"), [("long", "Shorten it"), ("lost", "attach it again"), ("unplugged", "is not there")]
)
def test_what_cannot_be_saved_ticks_nothing_and_leaves_no_file(app, goal_id, workspace, fault, words):
    body = {"goalId": goal_id, "note": "x" * (LIMITS.notes if fault == "long" else 1)}
    body["attachments"] = [attach(app, "a.txt", b"A"), *[str(uuid4())] * (fault == "lost")]
    if fault == "unplugged":
        work_in(app, workspace / "gone")

    response = app.post("tick", body)

    assert words in response.json()["error"]
    assert the_goal(app)["status"] == "queued"
    assert names_in(workspace) == []


def test_goal_that_the_tick_starts_has_the_note_and_the_files(memory_rig):
    mission = Piloted(memory_rig, {1: [], 2: [1]}, goal1={"actor": "human"}).start()
    assert mission.rests() == [None, None]
    files = [attach(memory_rig.server, "quote.txt", b"90")]

    memory_rig.server.post("tick", {"goalId": mission.ids[1], "note": "The hall costs 90", "attachments": files})

    assert mission.reaches(2, "review").file("2.txt").text == "saw quote.txt\n"
    assert "The hall costs 90" in mission.crew.asked(2)[0].text
