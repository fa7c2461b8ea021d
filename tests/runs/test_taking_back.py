"""Reject, Undo, and deleting a run."""

import time
from unittest.mock import Mock
from uuid import uuid4

import pytest

from core.git import GitFailed
from runs.copies.store import SnapshotStore
from runs.places import tracked
from tests.support.documents import fill
from tests.support.folders import TEN_LINES, commit_all, contents, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids
from tests.support.server import wait_until


@pytest.fixture
def rig(memory_rig):
    return memory_rig


@pytest.fixture
def project(workspace):
    """A repository with uncommitted work."""
    fill(workspace, {"app.py": TEN_LINES, "tests/test_app.py": "assert 1\n", ".gitignore": ".env\n", ".env": "KEY"})
    commit_all(workspace)
    shell("echo mine >> app.py; echo draft > draft.md; chmod 600 draft.md", workspace)
    return workspace


HAVOC = "echo theirs > app.py; rm -r tests draft.md .gitignore; mkdir -p new/deep; touch new/deep/file"


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_overwritten_work_and_a_deleted_test_are_warned_of_and_reject_restores_all(rig, project, place):
    before = contents(project)
    run = Run.reviewed(rig, HAVOC, place=place, checks=["test -f app.py"], checkFirst=True)

    warnings = run.warnings
    assert "tests/test_app.py" in warnings["test_changed"]
    assert "app.py and draft.md" in warnings["uncommitted_changed"]
    assert "app.py" in warnings["checked_file_changed"]
    assert "passed before" in warnings["no_telling_check"]

    assert run.must("reject")["state"] == "rejected"
    assert contents(project) == before
    assert run.file("app.py").text == "theirs\n"
    assert not run.is_ticked


def test_reject_in_the_folder_first_lists_what_it_takes_back(rig, project):
    dialog = Run.reviewed(rig, HAVOC, place="folder").page().partition('id="reject-run"')[2]

    assert "Deleted</span> <code>draft.md" in dialog
    assert "files only" in dialog


def test_reject_ends_a_run_that_is_at_work(rig, project):
    before = contents(project)
    rig.model.says(Step(shell=HAVOC), Step("Never ending", holds=(1,)))
    run = Run.start(rig)
    wait_until(lambda: len(rig.model.asked) == 2)

    run.must("reject")

    assert contents(project) == before


@pytest.mark.parametrize("mine", ["sed -i 's/^line 9$/later/' app.py", "sed -i 's/^first$/later/' app.py"])
def test_edits_between_two_rounds_in_the_folder_survive_reject(rig, project, mine):
    run = Run.reviewed(rig, "sed -i 's/^line 1$/first/' app.py; touch one", place="folder")
    shell(f"{mine}; echo later > later.md", project)
    rig.model.says(Step(shell="touch two; unlink later.md"), "Done.")
    run.must("message", text="Again")
    run.reaches("review")

    run.must("reject")

    assert "later\n" in (project / "app.py").read_text()
    assert "first\n" not in (project / "app.py").read_text()
    assert shell("ls -I '*original*'", project).split() == ["app.py", "draft.md", "later.md", "tests"]


def test_reject_that_would_lose_a_later_edit_writes_nothing(rig, project):
    run = Run.reviewed(rig, "echo theirs > new.md; touch other", place="folder")
    shell("echo mine >> new.md", project)
    before = contents(project)

    assert run.post("reject").json()["files"] == ["new.md"]
    assert contents(project) == before
    assert run.must("stop")["state"] == "stopped"


def test_reason_and_comments_reach_the_next_tries_until_one_is_accepted(rig):
    first = Run.reviewed(rig, "touch flyer.md")
    first.must("comment", path="flyer.md", text="It is empty")
    first.must("reject", reason="Too formal")
    Run.reviewed(rig, "true").must("accept")

    assert all(words in rig.model.asked[-1].text for words in ("Too formal", "It is empty"))
    Run.reviewed(rig, "true")
    assert "Too formal" not in rig.model.asked[-1].text


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_undo_keeps_later_edits_and_unticks(rig, project, place):
    run = Run.reviewed(rig, "sed -i 's/^line 1$/theirs/' app.py; rm -r tests; touch made", place=place)
    run.must("accept")
    shell("echo later >> app.py; git commit -qam later", project)

    undone = run.must("undo")

    assert undone["state"] == "rejected"
    assert "files only" in undone["reason"]
    assert (project / "app.py").read_text() == f"{TEN_LINES}mine\nlater\n"
    assert shell("ls . tests", project).split() == [".:", "app.py", "draft.md", "tests", "tests:", "test_app.py"]
    assert not run.is_ticked
    assert refusal(run.post("undo")) == (409, "wrong_state")


def test_undo_that_clashes_writes_nothing(rig, project):
    run = Run.reviewed(rig, "echo theirs > made; touch other")
    run.must("accept")
    shell("echo mine > made", project)
    before = contents(project)

    refused = run.post("undo")

    assert (*refusal(refused), refused.json()["files"]) == (409, "conflict", ["made"])
    assert contents(project) == before
    assert run.is_ticked


def test_undo_leaves_the_tick_of_a_later_run(rig):
    first = Run.reviewed(rig, "touch one")
    first.must("accept")
    Run.reviewed(rig, "touch two").must("accept")

    first.must("undo")

    assert first.is_ticked


def test_only_a_run_that_is_over_can_be_deleted_and_its_files_and_tick_stay(rig, workspace):
    run, operator = Run.reviewed(rig, "touch made"), rig.server.operator
    assert refusal(operator.delete(f"/__hermes_runs/{run.id}")) == (409, "wrong_state")
    run.must("accept")

    assert operator.delete(f"/__hermes_runs/{run.id}").json() == {"ok": True}

    assert refusal(run.file("made")) == (404, "not_found")
    assert rig.server.sql("SELECT id FROM chat_conversation") == []
    assert (workspace / "made").exists()
    assert rig.server.missions()["mission"]["mini_goals"][0]["status"] == "done"


@pytest.mark.parametrize(("with_runs", "left"), [(True, 0), (False, 1)])
def test_deleted_mission_takes_its_runs_along_when_asked(rig, with_runs, left):
    mission_id = Run.reviewed(rig, "true").must("accept")["missionId"]
    rig.server.post("clear", {"confirm": "clear"})

    rig.server.post("delete", {"missionId": mission_id, "confirm": True, "runs": with_runs}).raise_for_status()

    assert len(rig.server.sql("SELECT id FROM missions_run")) == left


def test_board_offers_to_end_the_run_of_a_goal_that_was_marked_done(rig):
    run = Run.start_held(rig)
    assert "End the run" not in rig.server.operator.get("/agents/hermes").text

    rig.server.post("tick", {"goalId": goal_ids(rig)[0]})

    board = rig.server.operator.get("/agents/hermes").text
    assert "End the run" in board
    assert f'data-post="/__hermes_runs/{run.id}/stop"' in board


def test_reject_puts_the_original_beside_a_file_whose_edits_cannot_be_parted(rig, workspace):
    fill(workspace, {"a.txt": "precious\n", "b.txt": TEN_LINES})
    run = Run.reviewed(rig, "echo agent > a.txt; sed -i '1s/.*/agent/' b.txt", place="folder")
    shell("echo 'agent, corrected' > a.txt; sed -i '10s/.*/mine/' b.txt", workspace)
    run.must("send-back", text="Go on")
    run.reaches("review")
    assert "a.txt" in run.warnings["mixed_edits"]

    run.must("reject")

    assert {path.name: path.read_text() for path in workspace.iterdir()} == {
        "a.txt": "agent, corrected\n",
        "a (original).txt": "precious\n",
        "b.txt": TEN_LINES.replace("line 10", "mine"),
    }


def test_reject_in_the_folder_first_lists_changes_that_could_not_be_read(rig, workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tracked, "changes_of", Mock(side_effect=GitFailed("No space left on device")))
        run = Run.reviewed(rig, "touch made", place="folder")
    fill(workspace, {"mine": "later"})

    assert "nothing to take back" not in run.page()
    assert refusal(run.post("reject")) == (409, "confirmation_required")
    assert run.changed == {"made": "added", "mine": "added"}
    assert (workspace / "mine").exists()


def test_undo_gives_a_folder_its_permissions_back(rig, workspace):
    fill(workspace, {"private/key": "x"})
    (workspace / "private").chmod(0o700)
    run = Run.reviewed(rig, "unlink private/key; rmdir private")

    run.must("accept")
    run.must("undo")

    assert (workspace / "private").stat().st_mode & 0o777 == 0o700


def test_second_save_within_a_second_is_not_missed(app, workspace):
    (workspace / "empty").mkdir()
    store = SnapshotStore.of(workspace, uuid4())
    store.of_folder(workspace)
    # git tells times apart by the second, so both saves must fall in one, and the next look in a later one.
    time.sleep(1.02 - time.time() % 1)
    fill(workspace, {"file": "aaa"})
    first = store.of_folder(workspace)
    fill(workspace, {"file": "bbb"})
    time.sleep(1.1)

    assert store.of_folder(workspace).paths_unlike(first) == ["file"]


def test_undo_leaves_the_empty_folder_that_the_operator_had_made(rig, workspace):
    run = Run.reviewed(rig, "mkdir out; touch out/flyer.md")
    (workspace / "out").mkdir()
    run.must("accept")

    run.must("undo")

    assert contents(workspace) == {"out": None}
