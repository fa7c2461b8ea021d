"""What a run's private copy holds, and that nothing done in it reaches the operator's folder."""

import os
from dataclasses import replace

import pytest

from core import git
from runs.copies import survey
from runs.limits import RUN_LIMITS
from tests.support.documents import fill
from tests.support.folders import commit_all, contents, names_in, shell
from tests.support.http import refusal
from tests.support.runs import Run, goal_ids, request_run
from tests.support.server import wait_until


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(survey, "RUN_LIMITS", replace(RUN_LIMITS, folder_files=5, file_bytes=1000))


@pytest.mark.parametrize("in_git", [True, False])
def test_copy_holds_the_folder_as_it_is_and_the_folder_stays_untouched(memory_rig, workspace, in_git):
    fill(workspace, {"app.py": "one\n", ".gitattributes": "* text=auto\n", "windows.txt": "a\r\nb\r\n"})
    if in_git:
        commit_all(workspace)
    shell("echo mine >> app.py; echo new > untracked; mkdir empty; ln -s /etc away; chmod 600 app.py", workspace)
    before = contents(workspace)

    run = Run.reviewed(memory_rig, "true")

    assert contents(run.copy, with_git=False) == contents(workspace, with_git=False)
    assert contents(workspace) == before
    assert run.read()["place"] == "copy"


def test_copy_has_the_history_and_the_uncommitted_work_and_no_way_to_push(memory_rig, workspace):
    fill(workspace, {"app.py": "one\n"})
    commit_all(workspace)
    shell("echo mine >> app.py", workspace)
    before = contents(workspace)

    run = Run.reviewed(memory_rig, "git status --short > seen; git log --format=%s >> seen; git push --all")

    assert run.file("seen").text == " M app.py\n?? seen\nfirst\n"
    assert shell("git remote", run.copy) == ""
    assert contents(workspace) == before


def test_subfolder_of_a_repository_is_copied_alone_and_keeps_the_ignore_rules_above_it(memory_rig, workspace):
    fill(workspace, {".gitignore": "*.log\n", "other/a": "a", "site/page": "page", "site/old.log": "x"})
    commit_all(workspace)

    run = Run.reviewed(memory_rig, "touch new.log; echo more >> page", workspace=str(workspace / "site"))

    assert run.changed == {"page": "changed"}
    assert shell("git status --short", run.copy) == " M page\n"
    assert "new.log" in run.warnings["stays_behind"]


def test_linked_worktree_and_nested_repository_are_copied_as_files(memory_rig, workspace, tmp_path):
    fill(workspace, {"a": "a"})
    commit_all(workspace)
    shell(f"git worktree add -q {tmp_path}/linked", workspace)
    fill(tmp_path / "linked", {"inner/b": "b"})
    commit_all(tmp_path / "linked/inner")

    Run.reviewed(memory_rig, "echo more >> inner/b", workspace=str(tmp_path / "linked")).must("accept")

    assert shell("git status --short", tmp_path / "linked/inner") == " M b\n"


@pytest.mark.parametrize("saved", [b".env\n.venv\n", b"\xef\xbb\xbf.env\r\n.venv\r\n"])
def test_worktreeinclude_brings_ignored_files_that_never_come_back(memory_rig, workspace, saved):
    ignored = {".env": "KEY=1", "secret": "s", ".venv/pyvenv.cfg": "", ".venv/lib": ""}
    fill(workspace, {".gitignore": ".env\nsecret\n.venv\n", ".worktreeinclude": saved, **ignored})
    commit_all(workspace)

    run = Run.reviewed(memory_rig, "echo KEY=2 > .env; : > .gitignore")

    assert names_in(run.copy) == [".env", ".git", ".gitignore", ".worktreeinclude"]
    assert run.changed == {".gitignore": "changed"}


def test_prompt_checks_and_messages_that_name_the_folder_are_pointed_at_the_copy(memory_rig, workspace):
    prompt, check = f"In {workspace}, not {workspace}.bak, add a flyer.", f"test -f {workspace}/flyer.md"

    run = Run.reviewed(memory_rig, "touch flyer.md", prompt=prompt, checks=[check])
    run.must("message", text=f"See {workspace}/flyer.md")
    run.reaches("review")

    told = memory_rig.model.asked[-1].text
    assert f"In {run.copy}, not {workspace}.bak, add" in told
    assert f"$ test -f {run.copy}/flyer.md" in told
    assert f"See {run.copy}/flyer.md" in told
    assert run.read()["checks"][0]["command"] == check


@pytest.mark.parametrize("check", ["test -f {}/flyer.md", "test -f '{}/flyer.md'", 'cd "{}" && test -f flyer.md'])
def test_check_still_works_where_the_state_folder_has_a_space_in_its_path(
    memory_rig, workspace, settings, tmp_path, check
):
    settings.STATE_DIR = tmp_path / "Application Support"

    assert Run.reviewed(memory_rig, "touch flyer.md", checks=[check.format(workspace)]).read()["turns"] == 1


def test_copies_share_a_folder_with_each_other_and_with_a_run_in_it(memory_rig, workspace):
    first, second = (
        Run.reviewed(memory_rig, "touch one"),
        Run.reviewed(memory_rig, "touch two", goal=3, place="folder"),
    )

    first.must("accept")
    second.must("reject")

    assert names_in(workspace) == ["one"]


def test_set_up_prepares_the_copy_once_and_what_it_makes_is_not_the_run_s_work(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "cp tool made", setup="echo ready >> tool")
    run.must("message", text="Again")
    run.reaches("review")
    run.must("accept")

    assert {name: content[0] for name, content in contents(workspace).items()} == {"made": b"ready\n"}
    assert memory_rig.server.missions()["mission"]["setup"] == "echo ready >> tool"


def test_stored_set_up_never_runs_by_itself(memory_rig):
    Run.reviewed(memory_rig, "true", setup="touch set-up").must("reject")

    assert not (Run.reviewed(memory_rig, "true").copy / "set-up").exists()


def test_failed_set_up_pays_no_agent_and_can_be_corrected(memory_rig):
    run = Run.start(memory_rig, place="copy", setup="touch half; echo no such package; exit 3")

    assert "no such package" in run.reaches("failed")["setup"]["output"]
    assert "no such package" in run.page()
    assert memory_rig.model.asked == []

    run.must("correct", setup="touch whole")
    run.must("resume")
    run.reaches("review")
    assert names_in(run.copy) == ["whole"]


def test_review_says_when_the_folder_itself_changed_while_the_agent_worked(memory_rig, workspace):
    assert "escaped" in Run.reviewed(memory_rig, f"touch {workspace}/escaped").warnings["folder_changed"]


def test_edit_between_two_rounds_is_not_blamed_on_the_agent(memory_rig, workspace):
    run = Run.reviewed(memory_rig, "touch made")
    fill(workspace, {"mine": "mine"})
    run.must("message", text="Again")

    run.reaches("review")
    assert "folder_changed" not in run.warnings


def test_our_state_folder_is_neither_copied_nor_reviewed(memory_rig, workspace, settings):
    settings.STATE_DIR = workspace / "state"
    fill(workspace, {"state/token": "secret", "a": "a"})

    run = Run.reviewed(memory_rig, "touch b")

    assert names_in(run.copy) == ["a", "b"]
    assert (run.changed, run.warnings.keys()) == ({"b": "added"}, {"no_telling_check"})


def test_files_that_cannot_be_held_are_named_and_one_that_grows_large_arrives(memory_rig, workspace, small_limits):
    fill(workspace, {"film": bytes(2000), "grows": "small"})
    os.mkfifo(workspace / "pipe")

    run = Run.reviewed(memory_rig, "head -c 2000 /dev/zero >> grows")

    assert all(name in run.warnings["left_out"] for name in ("film (over", "pipe (not a regular"))
    run.must("accept")
    assert (workspace / "grows").stat().st_size == 2005
    assert (workspace / "film").stat().st_size == 2000


def test_unreadable_file_is_named(memory_rig, monkeypatch):
    # Whoever runs the tests may be root, who can read anything.
    monkeypatch.setattr(survey.os, "access", lambda path, mode, **_: not str(path).endswith("locked"))

    assert "locked (unreadable)" in Run.reviewed(memory_rig, "touch locked").warnings["left_out"]


def test_folder_past_the_limit_is_refused_a_copy_and_said_to_be_beyond_undo(memory_rig, workspace, small_limits):
    fill(workspace, dict.fromkeys("abcdef", "x"))

    refused = request_run(memory_rig, place="copy")
    facts = memory_rig.server.operator.get("/agents/hermes/run/folder", params={"workspace": str(workspace)})
    run = Run.reviewed(memory_rig, "touch g", place="folder")

    assert refusal(refused) == (400, "invalid_payload")
    assert "too much to copy" in refused.json()["fields"]["place"]
    assert "cannot be undone" in facts.text
    assert run.changed == {"g": "added"}
    assert "cannot_take_back" in run.warnings
    run.must("accept")
    assert refusal(run.post("undo")) == (409, "wrong_state")


def test_old_git_is_named_and_a_run_in_the_folder_still_works(memory_rig, monkeypatch):
    monkeypatch.setattr(git, "OLDEST", (99, 0))
    form = memory_rig.server.operator.get("/agents/hermes/run", params={"goal": goal_ids(memory_rig)[0]})

    assert "need git 99.0" in form.text
    assert "need git 99.0" in request_run(memory_rig, place="copy").json()["error"]
    assert (
        "stay as the agent left them" in Run.reviewed(memory_rig, "touch a", place="folder").must("reject")["reason"]
    )


@pytest.mark.parametrize("ending", ["accept", "reject", "stop"])
def test_copy_goes_when_its_run_ends_and_the_result_can_still_be_read(memory_rig, settings, tmp_path, ending):
    fill(tmp_path, {"precious/file": "kept"})
    run = Run.reviewed(
        memory_rig, f"echo hello > flyer.md; ln -s {tmp_path}/precious away; mkdir sealed; chmod 500 sealed"
    )
    copy = run.copy

    assert run.must(ending)["copy"] is None
    assert not copy.exists()
    wait_until(lambda: not list(settings.STATE_DIR.glob("copies/*.dropped")))
    assert memory_rig.server.operator.post("/__hermes_runs/free-space").status_code == 200
    assert run.file("flyer.md").text == "hello\n"
    assert refusal(run.file("away/file")) == (404, "not_found")
    assert (tmp_path / "precious/file").read_text() == "kept"


def test_freeing_space_keeps_open_runs_and_undo_and_drops_what_deleted_runs_held(
    memory_rig, workspace, settings, tmp_path
):
    settings.STATE_DIR = tmp_path / "state"
    accepted, waiting = Run.reviewed(memory_rig, "echo one > one"), Run.reviewed(memory_rig, "echo two > two", goal=3)
    accepted.must("accept")
    free = lambda: memory_rig.server.operator.post("/__hermes_runs/free-space").raise_for_status()  # noqa: E731

    free()
    waiting.must("accept")
    accepted.must("undo")
    assert names_in(workspace) == ["two"]

    for run in (accepted, waiting):
        memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()
    free()
    assert memory_rig.server.operator.get("/agents/hermes/runs/space").text.count("0\xa0bytes") == 3
    assert names_in(workspace) == ["two"]


def test_missing_folder_is_created_only_when_asked(memory_rig, tmp_path):
    folder = tmp_path / "Missions/new"

    assert refusal(request_run(memory_rig, workspace=str(folder))) == (400, "invalid_payload")
    Run.reviewed(memory_rig, "touch a", workspace=str(folder), createFolder=True).must("accept")

    assert names_in(folder) == ["a"]
