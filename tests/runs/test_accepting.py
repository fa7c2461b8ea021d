"""Accept merges a copy into the folder, and never at the price of the operator's work."""

import shutil

import pytest

from tests.support.documents import fill
from tests.support.folders import TEN_LINES, commit_all, contents, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until


@pytest.fixture
def notes(workspace):
    fill(workspace, {"notes.txt": TEN_LINES})
    return workspace / "notes.txt"


def edit(path, old, new):
    path.write_text(path.read_text().replace(f"{old}\n", f"{new}\n"))


AGENT_EDITS = "sed -i 's/^line 1$/agent/' notes.txt"


def test_edits_to_different_lines_of_one_file_are_both_kept(memory_rig, notes):
    run = Run.reviewed(memory_rig, AGENT_EDITS)
    edit(notes, "line 10", "mine")

    assert run.must("accept")["state"] == "accepted"

    assert notes.read_text() == TEN_LINES.replace("line 10", "mine").replace("line 1", "agent")
    assert run.is_ticked


def test_folder_that_moved_on_is_checked_again_as_merged_and_pays_no_agent(memory_rig, notes, tmp_path):
    run = Run.reviewed(
        memory_rig, AGENT_EDITS, checks=[f"grep -e agent -e mine notes.txt > {tmp_path}/saw; touch litter"]
    )
    edit(notes, "line 10", "mine")
    asked = len(memory_rig.model.asked)

    assert run.post("accept").status_code == 202

    assert run.reaches("accepted")["checks"][0]["passed"]
    assert (tmp_path / "saw").read_text() == "agent\nmine\n"
    assert list(contents(notes.parent)) == ["notes.txt"]
    assert run.changed == {"notes.txt": "changed"}
    assert len(memory_rig.model.asked) == asked
    wait_until(lambda: run.read()["copy"] is None)


def test_check_that_fails_on_the_merged_work_writes_nothing_and_can_be_sent_back(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch made", checks=["test -f made && ! test -f breaks"])
    fill(workspace, {"breaks": ""})

    for _ in range(2):
        assert run.post("accept").status_code == 202
        assert run.reaches("review")["checks"][0]["passed"] is False

    assert list(contents(workspace)) == ["breaks"]
    assert not run.is_ticked
    assert "check passed" not in run.page()
    memory_rig.model.says(Step(shell="unlink breaks"), "Fixed.")
    run.must("send-back")
    run.reaches("review")
    assert "these failed" in memory_rig.model.asked[-1].text
    run.must("accept")
    assert list(contents(workspace)) == ["made"]


def test_file_that_never_rests_does_not_block_accept_for_ever(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch made", checks=[f"cd {workspace.parent}; echo more >> {workspace.name}/busy"])

    run.post("accept")

    assert "did not see the latest of busy" in run.reaches("accepted")["reason"]
    assert sorted(contents(workspace)) == ["busy", "made"]


def test_file_that_never_rests_and_that_the_run_changed_is_named_and_nothing_is_written(memory_rig, notes):
    growing = f"cd {notes.parent.parent}; echo more >> {notes.parent.name}/notes.txt"
    run = Run.reviewed(memory_rig, AGENT_EDITS, checks=[growing])

    run.post("accept")

    assert "notes.txt went on changing" in run.reaches("review")["reason"]
    assert "agent" not in notes.read_text()


def test_pause_during_the_second_checks_resumes_into_review_and_accepts_nothing(memory_rig, workspace, tmp_path):
    run = Run.reviewed(
        memory_rig, "touch made", checks=[f"while test -f {tmp_path}/hold; do touch began; sleep 0.02; done"]
    )
    fill(tmp_path, {"hold": "", "work/mine": ""})
    run.post("accept")
    wait_until((run.copy / "began").exists)

    assert run.must("pause")["state"] == "paused"
    (tmp_path / "hold").unlink()
    run.must("resume")

    assert run.reaches("review")["turns"] == 1
    assert list(contents(workspace)) == ["mine"]


def test_clash_writes_nothing_and_the_agent_resolves_it(memory_rig, notes):
    run = Run.reviewed(memory_rig, f"{AGENT_EDITS}; touch other")
    edit(notes, "line 1", "mine")
    before = contents(notes.parent)

    refused = run.post("accept")

    assert (*refusal(refused), refused.json()["files"]) == (409, "conflict", ["notes.txt"])
    assert contents(notes.parent) == before
    assert "resolve the clash" in run.page()

    memory_rig.model.says(Step(shell="sed -i '/^[<=>]/d' notes.txt"), "Kept both.")
    run.must("update")
    run.reaches("review")
    assert "notes.txt" in memory_rig.model.asked[-1].text
    assert contents(notes.parent) == before
    assert "clash_unresolved" not in run.warnings
    run.must("accept")
    assert notes.read_text().startswith("mine\nagent\nline 2\n")


def test_markers_that_the_agent_leaves_go_back_to_it(memory_rig, notes):
    run = Run.reviewed(memory_rig, AGENT_EDITS)
    edit(notes, "line 1", "mine")
    memory_rig.model.says("I resolved it.", Step(shell="sed -i '/^[<=>]\\{7\\}/d' notes.txt"), "Now I have.")

    run.must("update")

    run.reaches("review")
    assert any("The clash is not resolved" in asked.last for asked in memory_rig.model.asked)
    run.must("accept")
    assert notes.read_text().startswith("mine\nagent\nline 2\n")


def test_markers_reach_the_folder_only_when_the_operator_confirms_it(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "echo '<<<<<<< folder' > manual.md")

    assert refusal(run.post("accept")) == (409, "confirmation_required")
    assert contents(workspace) == {}
    assert run.must("accept", confirm=True)["state"] == "accepted"


def test_clash_names_the_run_on_its_other_side(memory_rig, notes):
    first = Run.reviewed(memory_rig, AGENT_EDITS)
    second = Run.reviewed(memory_rig, "sed -i 's/^line 1$/other/' notes.txt", goal=3)
    first.must("accept")

    refused = second.post("accept").json()["error"]

    assert 'clash with the accepted work of "Finish step 1";' in refused
    assert "your own edits" not in second.page()


def test_update_with_no_clash_pays_no_agent(memory_rig, notes):
    run = Run.reviewed(memory_rig, "touch made", checks=["true"])
    edit(notes, "line 1", "mine")

    run.must("update")

    assert run.reaches("review")["turns"] == 1
    assert (run.copy / "notes.txt").read_text() == notes.read_text()
    assert run.changed == {"made": "added"}
    assert run.must("accept")["state"] == "accepted"


def test_ignored_file_in_the_way_is_a_clash(memory_rig, workspace):
    fill(workspace, {".gitignore": "private\n", "private": "mine"})
    run = Run.reviewed(memory_rig, "unlink .gitignore; echo theirs > private")
    before = contents(workspace)

    assert run.post("accept").json()["files"] == ["private"]
    assert contents(workspace) == before


def test_link_that_took_a_folder_s_place_is_never_written_through(memory_rig, workspace, tmp_path):
    fill(tmp_path, {"outside/kept": "kept"})
    run = Run.reviewed(memory_rig, "mkdir out; echo theirs > out/kept")
    (workspace / "out").symlink_to(tmp_path / "outside")

    assert refusal(run.post("accept")) == (409, "conflict")
    assert (tmp_path / "outside/kept").read_text() == "kept"


def test_copy_that_changed_after_the_review_is_shown_before_it_is_accepted(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch seen")
    (run.copy / "unseen").touch()

    assert refusal(run.post("accept")) == (409, "confirmation_required")
    assert run.changed == {"seen": "added", "unseen": "added"}
    assert contents(workspace) == {}
    run.must("accept")


def test_copy_that_someone_deleted_can_still_be_accepted(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch made")
    shell(f"rm -r {run.copy}", workspace)

    run.must("accept")

    assert list(contents(workspace)) == ["made"]


def test_files_are_not_merged_under_a_run_that_is_at_work_in_the_folder(memory_rig):
    waiting = Run.reviewed(memory_rig, "touch made")
    memory_rig.model.reset()
    Run.start_held(memory_rig, goal=3)

    assert refusal(waiting.post("accept")) == (409, "busy")


@pytest.mark.parametrize("change", [{"full_prompt": "Something else"}, {"title": "Other"}, {"actor": "human"}])
@pytest.mark.parametrize("place", ["copy", "folder"])
def test_goal_that_changed_during_the_run_asks_first(memory_rig, change, place):
    run = Run.reviewed(memory_rig, "touch made", place=place)
    stored = memory_rig.server.stored()
    next(iter(stored["missions"].values()))["mini_goals"][0].update(change)
    memory_rig.server.write(stored)

    assert refusal(run.post("accept")) == (409, "confirmation_required")
    assert "Accept it anyway?" in run.page()
    assert not run.is_ticked
    run.must("accept", confirm=True)
    assert run.is_ticked


@pytest.mark.parametrize(("action", "body"), [("accept", {"confirm": True}), ("reject", {}), ("stop", {})])
def test_run_whose_goal_a_backup_lacks_can_be_closed(memory_rig, action, body):
    run = Run.reviewed(memory_rig, "touch made")
    memory_rig.server.write({"active": None, "missions": {}})

    assert "no longer in your missions" in run.page()
    assert refusal(run.post("accept")) == (404, "not_found")
    assert run.must(action, **body)["state"] != "review"


def test_run_of_another_mission_names_it_and_leads_to_it(memory_rig):
    run = Run.reviewed(memory_rig, "true")
    ours = memory_rig.server.missions()["mission"]
    memory_rig.server.post("clear", {"confirm": "clear"}).raise_for_status()

    run.must("accept")

    assert f"Goal 1 of “{ours['title']}” is done" in run.page()
    assert f'href="/agents/hermes/mission?id={ours["id"]}">Back to the mission' in run.page()


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_commit_takes_the_run_s_files_and_only_those(memory_rig, workspace, notes, place):
    fill(workspace, {"gone": "x", "mine": "x", "staged": "x"})
    commit_all(workspace)
    shell("echo more >> mine; echo more >> staged; git add staged; touch untracked", workspace)
    fill(workspace, {".git/hooks/post-commit": "#!/bin/sh\ntouch .git/hooked\n"})
    (workspace / ".git/hooks/post-commit").chmod(0o755)
    run = Run.reviewed(memory_rig, f"{AGENT_EDITS}; unlink gone; echo new > 'new *'", place=place)

    run.must("accept", commit=True)

    assert shell("git show --name-status --format=", workspace) == "D\tgone\nA\tnew *\nM\tnotes.txt\n"
    assert shell("git status --short", workspace) == " M mine\nM  staged\n?? untracked\n"
    assert (workspace / ".git/hooked").exists()


def test_commit_follows_the_second_checks(memory_rig, workspace, notes):
    commit_all(workspace)
    run = Run.reviewed(memory_rig, AGENT_EDITS, checks=["true"])
    fill(workspace, {"mine": ""})

    assert run.post("accept", commit=True).status_code == 202

    assert run.reaches("accepted")
    wait_until(lambda: run.read()["reason"] == "Its files are committed.")
    assert shell("git status --short", workspace) == "?? mine\n"


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("echo mine >> notes.txt", "other uncommitted work in notes.txt"),
        ("printf '#!/bin/sh\\necho no; exit 1' > .git/hooks/pre-commit; chmod +x .git/hooks/*", "git said: no"),
    ],
)
def test_commit_that_cannot_be_made_is_said_and_the_work_is_still_accepted(
    memory_rig, workspace, notes, trouble, said
):
    commit_all(workspace)
    shell(trouble, workspace)
    run = Run.reviewed(memory_rig, f"{AGENT_EDITS}; touch new")

    assert run.must("accept", commit=True)["state"] == "accepted"

    assert said in run.warnings["not_committed"]
    assert shell("git log --format=%s; git status --short", workspace) == "first\n M notes.txt\n?? new\n"


def test_clash_in_a_file_that_is_not_text_keeps_both_sides_for_the_agent(memory_rig, workspace):
    fill(workspace, {"logo.png": b"\0base"})
    run = Run.reviewed(memory_rig, r"printf '\0agent' > logo.png")
    fill(workspace, {"logo.png": b"\0mine"})

    run.must("update")
    run.reaches("paused")

    assert (run.copy / "logo.png").read_bytes() == b"\0mine"
    assert (run.copy / "logo.png~run").read_bytes() == b"\0agent"
    assert "logo.png~run" in run.warnings["clash_unresolved"]


def test_copy_that_was_deleted_is_made_again_when_the_work_is_sent_back(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch first")
    shutil.rmtree(run.copy)
    memory_rig.model.says(Step(shell="touch second"), "Done.")

    run.must("send-back", text="One more")
    run.reaches("review")

    assert run.changed == {"first": "added", "second": "added"}


def test_next_review_says_that_the_commit_was_not_made(memory_rig, notes, workspace):
    commit_all(workspace)
    fill(workspace, {".git/hooks/pre-commit": "#!/bin/sh\necho Not today; exit 1"})
    (workspace / ".git/hooks/pre-commit").chmod(0o755)
    first = Run.reviewed(memory_rig, AGENT_EDITS)
    second = Run.reviewed(memory_rig, "touch other", goal=3)

    first.must("accept", commit=True)

    assert "is in your folder. Nothing was committed. git said: Not today" in second.page(after=first.id)
