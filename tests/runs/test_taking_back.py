"""Reject, Undo, and deleting a run."""

import os
import time
from unittest.mock import Mock
from uuid import uuid4

import pytest

from core.git import GitFailed
from runs.copies.reach import Reach
from runs.copies.store import SnapshotStore
from runs.copies.survey import Extent
from runs.places import tracked
from tests.support.documents import fill
from tests.support.folders import TEN_LINES, commit_all, contents, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids
from tests.support.server import wait_until


@pytest.fixture
def project(workspace):
    """A repository with uncommitted work."""
    fill(workspace, {"app.py": TEN_LINES, "tests/test_app.py": "assert 1\n", ".gitignore": ".env\n", ".env": "KEY"})
    commit_all(workspace)
    shell("echo mine >> app.py; echo draft > draft.md; chmod 600 draft.md", workspace)
    return workspace


HAVOC = "echo theirs > app.py; rm -r tests draft.md .gitignore; mkdir -p new/deep; touch new/deep/file"


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_overwritten_work_and_a_deleted_test_are_warned_of_and_reject_restores_all(memory_rig, project, place):
    before = contents(project)
    run = Run.reviewed(memory_rig, HAVOC, place=place, checks=["test -f app.py"], checkFirst=True)

    warnings = run.warnings
    assert "tests/test_app.py" in warnings["test_changed"]
    assert "app.py and draft.md" in warnings["uncommitted_changed"]
    assert "app.py" in warnings["checked_file_changed"]
    assert "passed before" in warnings["no_telling_check"]

    assert run.must("reject")["state"] == "rejected"
    assert contents(project) == before
    assert run.file("app.py").text == "theirs\n"
    assert not run.is_ticked


def test_reject_in_the_folder_first_lists_what_it_takes_back(memory_rig, project):
    dialog = Run.reviewed(memory_rig, HAVOC, place="folder").page().partition('id="reject-run"')[2]

    assert "Deleted</span> <code>draft.md" in dialog
    assert "files only" in dialog


def test_reject_ends_a_run_that_is_at_work(memory_rig, project):
    before = contents(project)
    memory_rig.model.says(Step(shell=HAVOC), Step("Never ending", holds=(1,)))
    run = Run.start(memory_rig)
    wait_until(lambda: len(memory_rig.model.asked) == 2)

    run.must("reject")

    assert contents(project) == before


@pytest.mark.parametrize("mine", ["sed -i 's/^line 9$/later/' app.py", "sed -i 's/^first$/later/' app.py"])
def test_edits_between_two_rounds_in_the_folder_survive_reject(memory_rig, project, mine):
    run = Run.reviewed(memory_rig, "sed -i 's/^line 1$/first/' app.py; touch one", place="folder")
    shell(f"{mine}; echo later > later.md", project)
    memory_rig.model.says(Step(shell="touch two; unlink later.md"), "Done.")
    run.must("message", text="Again")
    run.reaches("review")

    run.must("reject")

    assert "later\n" in (project / "app.py").read_text()
    assert "first\n" not in (project / "app.py").read_text()
    assert shell("ls -I '*original*'", project).split() == ["app.py", "draft.md", "later.md", "tests"]


def test_reject_leaves_a_file_whose_agents_line_was_corrected_and_restores_the_rest(memory_rig, workspace):
    fill(workspace, {"notes.txt": TEN_LINES, "gone": "precious"})
    run = Run.reviewed(memory_rig, "sed -i '1s/.*/agnet/' notes.txt; unlink gone; touch new", place="folder")
    shell("sed -i '1s/.*/agent/' notes.txt", workspace)

    rejected = run.must("reject")

    assert {path.name: path.read_text() for path in workspace.iterdir()} == {
        "notes.txt": TEN_LINES.replace("line 1\n", "agent\n"),
        "notes (original).txt": TEN_LINES,
        "gone": "precious",
    }
    assert "notes (original).txt" in rejected["reason"]
    assert "Its changes are taken back" not in rejected["reason"]


def test_undo_of_a_workbook_that_was_saved_again_offers_its_original(memory_rig, workspace):
    fill(workspace, {"budget.xlsx": b"\0first"})
    run = Run.reviewed(memory_rig, r"printf '\0agent' > budget.xlsx; touch other")
    run.must("accept")
    fill(workspace, {"budget.xlsx": b"\0saved again"})
    assert "original put beside" in run.post("undo").json()["error"]

    run.must("undo", confirm=True)

    assert {path.name: path.read_bytes() for path in workspace.iterdir()} == {
        "budget.xlsx": b"\0saved again",
        "budget (original).xlsx": b"\0first",
    }


def test_run_that_was_stopped_in_the_folder_can_still_be_rejected(memory_rig, project):
    before = contents(project)
    memory_rig.model.says(Step(shell=HAVOC), Step("Never ending", holds=(1,)))
    run = Run.start(memory_rig)
    wait_until(lambda: len(memory_rig.model.asked) == 2)
    assert 'data-open="reject-run"' in run.page()
    run.must("stop")
    assert 'data-open="reject-run"' in run.page()
    assert "Its changes are still in your folder" in run.page()

    run.must("reject")

    assert contents(project) == before


def test_reject_of_a_stopped_copy_leaves_the_folder_alone(memory_rig, project):
    run = Run.reviewed(memory_rig, HAVOC)
    run.must("stop")
    before = contents(project)

    run.must("reject", reason="Not this")

    assert contents(project) == before
    assert run.file("app.py").text == "theirs\n"


def test_reject_restores_permissions(memory_rig, project):
    fill(project, {"private/key": "x"})
    (project / "private").chmod(0o700)
    listing = "find . -path ./.git -prune -o -printf '%m %p\\n' | sort"
    before = shell(listing, project)

    Run.reviewed(memory_rig, "chmod -R 777 .", place="folder").must("reject")

    assert shell(listing, project) == before


def test_reason_and_comments_reach_the_next_tries_until_one_is_accepted(memory_rig):
    first = Run.reviewed(memory_rig, "touch flyer.md")
    first.must("comment", path="flyer.md", text="It is empty")
    first.must("reject", reason="Too formal")
    Run.reviewed(memory_rig, "true").must("accept")

    assert all(words in memory_rig.model.asked[-1].text for words in ("Too formal", "It is empty"))
    Run.reviewed(memory_rig, "true")
    assert "Too formal" not in memory_rig.model.asked[-1].text


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_undo_keeps_later_edits_and_unticks(memory_rig, project, place):
    run = Run.reviewed(memory_rig, "sed -i 's/^line 1$/theirs/' app.py; rm -r tests; touch made", place=place)
    run.must("accept")
    shell("echo later >> app.py; git commit -qam later", project)

    undone = run.must("undo")

    assert undone["state"] == "rejected"
    assert "files only" in undone["reason"]
    assert (project / "app.py").read_text() == f"{TEN_LINES}mine\nlater\n"
    assert shell("ls . tests", project).split() == [".:", "app.py", "draft.md", "tests", "tests:", "test_app.py"]
    assert not run.is_ticked
    assert refusal(run.post("undo")) == (409, "wrong_state")


def test_undo_that_clashes_writes_nothing(memory_rig, project):
    run = Run.reviewed(memory_rig, "echo theirs > made; touch other")
    run.must("accept")
    shell("echo mine > made", project)
    before = contents(project)

    refused = run.post("undo")

    assert (*refusal(refused), refused.json()["files"]) == (409, "conflict", ["made"])
    assert contents(project) == before
    assert run.is_ticked


def test_undo_leaves_the_tick_of_a_later_run(memory_rig):
    first = Run.reviewed(memory_rig, "touch one")
    first.must("accept")
    Run.reviewed(memory_rig, "touch two").must("accept")

    first.must("undo")

    assert first.is_ticked


def test_only_a_run_that_is_over_can_be_deleted_and_its_files_and_tick_stay(memory_rig, workspace):
    run, operator = Run.reviewed(memory_rig, "touch made"), memory_rig.server.operator
    assert refusal(operator.delete(f"/__hermes_runs/{run.id}")) == (409, "wrong_state")
    run.must("accept")

    assert operator.delete(f"/__hermes_runs/{run.id}").json() == {"ok": True}

    assert refusal(run.file("made")) == (404, "not_found")
    assert memory_rig.server.sql("SELECT id FROM chat_conversation") == []
    assert (workspace / "made").exists()
    assert memory_rig.server.missions()["mission"]["mini_goals"][0]["status"] == "done"


@pytest.mark.parametrize(("with_runs", "left"), [(True, 0), (False, 1)])
def test_deleted_mission_takes_its_runs_along_when_asked(memory_rig, with_runs, left):
    mission_id = Run.reviewed(memory_rig, "true").must("accept")["missionId"]
    memory_rig.server.post("clear", {"confirm": "clear"})

    memory_rig.server.post("delete", {"missionId": mission_id, "confirm": True, "runs": with_runs}).raise_for_status()

    assert len(memory_rig.server.sql("SELECT id FROM missions_run")) == left


def test_board_offers_to_end_the_run_of_a_goal_that_was_marked_done(memory_rig):
    run = Run.start_held(memory_rig)
    assert "End the run" not in memory_rig.server.operator.get("/agents/hermes").text

    memory_rig.server.post("tick", {"goalId": goal_ids(memory_rig)[0]})

    board = memory_rig.server.operator.get("/agents/hermes").text
    assert "End the run" in board
    assert f'data-post="/__hermes_runs/{run.id}/stop"' in board


def test_reject_puts_the_original_beside_a_file_whose_edits_cannot_be_parted(memory_rig, workspace):
    fill(workspace, {"a.txt": "precious\n", "b.txt": TEN_LINES})
    run = Run.reviewed(memory_rig, "echo agent > a.txt; sed -i '1s/.*/agent/' b.txt", place="folder")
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


def test_reject_in_the_folder_first_lists_changes_that_could_not_be_read(memory_rig, workspace, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tracked, "changes_of", Mock(side_effect=GitFailed("No space left on device")))
        run = Run.reviewed(memory_rig, "touch made", place="folder")
    fill(workspace, {"mine": "later"})

    assert "nothing to take back" not in run.page()
    assert refusal(run.post("reject")) == (409, "confirmation_required")
    assert run.changed == {"made": "added", "mine": "added"}
    assert (workspace / "mine").exists()


def test_undo_gives_a_folder_its_permissions_back(memory_rig, workspace):
    fill(workspace, {"private/key": "x"})
    (workspace / "private").chmod(0o700)
    run = Run.reviewed(memory_rig, "unlink private/key; rmdir private")

    run.must("accept")
    run.must("undo")

    assert (workspace / "private").stat().st_mode & 0o777 == 0o700


def test_second_save_within_a_second_is_not_missed(app, workspace):
    (workspace / "empty").mkdir()
    store = SnapshotStore.of(workspace, uuid4())
    store.of_folder(Reach(workspace), Extent())
    # git tells times apart by the second, so both saves must fall in one, and the next look in a later one.
    time.sleep(1.02 - time.time() % 1)
    fill(workspace, {"file": "aaa"})
    first = store.of_folder(Reach(workspace), Extent())
    fill(workspace, {"file": "bbb"})
    time.sleep(1.1)

    assert store.of_folder(Reach(workspace), Extent()).paths_unlike(first) == ["file"]


def test_undo_leaves_the_empty_folder_that_the_operator_had_made(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "mkdir out; touch out/flyer.md")
    (workspace / "out").mkdir()
    run.must("accept")

    run.must("undo")

    assert contents(workspace) == {"out": None}


def test_edit_made_while_a_run_was_paused_before_its_agent_began_survives_reject(memory_rig, workspace, tmp_path):
    run = Run.start(memory_rig, checkFirst=True, checks=[f"test -e mine || {{ touch {tmp_path}/began; sleep 60; }}"])
    wait_until((tmp_path / "began").exists)
    run.must("pause")
    fill(workspace, {"mine": "later"})
    run.must("resume")
    run.reaches("review")

    run.must("reject")

    assert (workspace / "mine").read_text() == "later"


def test_ignored_folder_that_the_agent_moved_is_named_and_survives_reject(memory_rig, workspace):
    fill(workspace, {".gitignore": "data/\n", "data/members.csv": "the only copy"})
    os.utime(workspace / "data/members.csv", (0, 0))
    run = Run.reviewed(memory_rig, "mv data archive; touch made; echo x > new", place="folder")
    assert "archive/members.csv" in run.warnings["left_out"]

    run.must("reject")

    assert sorted(contents(workspace)) == [".gitignore", "archive", "archive/members.csv"]
