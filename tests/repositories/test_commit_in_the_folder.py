"""Accept and Undo in a folder that is in git."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.autopilot import Piloted
from tests.support.http import refusal
from tests.support.runs import Run, request_run
from tests.support.server import wait_until

REFORMAT = "sed -i 's/messy/tidy/' c.txt"


def test_accept_after_a_change_of_branch_asks_first(memory_rig, repo):
    repo("git switch -qc feature")
    run = Run.reviewed(memory_rig, "echo c > c.txt")
    repo("git switch -qc release")

    assert "release" in run.warnings["branch_changed"]
    assert refusal(run.post("accept", commit=True)) == (409, "confirmation_required")
    assert repo.status == ""
    run.must("accept", commit=True, confirm=True)
    assert len(repo.subjects("release")) == 2


def test_the_warning_goes_when_the_operator_switches_back(memory_rig, repo):
    run = Run.reviewed(memory_rig, "echo c > c.txt")
    repo("git switch -qc release; git switch -q main")

    assert "branch_changed" not in run.warnings
    assert run.must("accept")["state"] == "accepted"


def test_undo_says_that_the_work_is_on_another_branch(memory_rig, repo):
    repo("git branch other")
    run = Run.reviewed(memory_rig, "echo c > c.txt")
    run.must("accept", commit=True)
    repo("git switch -q other")

    assert "This work is on the branch main" in run.post("undo").json()["error"]
    assert run.is_ticked
    repo("git switch -q main")
    run.must("undo")
    assert repo.status == " D c.txt"


@pytest.mark.parametrize("command", ["rebase", "merge", "cherry-pick"])
def test_accept_waits_until_git_is_not_in_the_middle_of_something(memory_rig, repo, command):
    repo("git branch other")
    repo.commit_on("other", {"b.txt": "other\n"})
    repo.commit({"b.txt": "main\n"})
    run = Run.reviewed(memory_rig, "echo c > c.txt")
    repo(f"! git {command} other")

    refused = run.post("accept", commit=True, confirm=True)

    assert refusal(refused) == (409, "busy")
    assert f"in the middle of a {command}" in refused.text
    assert not run.is_ticked
    repo(f"git {command} --abort")
    run.must("accept", commit=True)
    assert (repo.text("c.txt"), repo.status) == ("c\n", "")


@pytest.mark.parametrize(
    "hook",
    [f"{REFORMAT}; git add c.txt", f"! grep -q messy c.txt || {{ {REFORMAT}; exit 1; }}"],
    ids=["adds it again", "refuses once"],
)
def test_a_hook_that_reformats_leaves_a_clean_status_and_undo_works(memory_rig, repo, hook):
    repo.hook("pre-commit", hook)
    run = Run.reviewed(memory_rig, "echo messy > c.txt")

    run.must("accept", commit=True)

    assert (repo("git show HEAD:c.txt"), repo.status) == ("tidy", "")
    run.must("undo")
    assert not (repo.path / "c.txt").exists()


def test_the_agents_message_is_offered_and_the_operator_can_change_it(memory_rig, repo):
    run = Run.reviewed(memory_rig, "echo c > c.txt; git add c.txt; git commit -qm 'Add c' -m 'It was missing.'")

    assert run.read()["commitMessage"] == "Add c\n\nIt was missing."
    assert "Add c\n\nIt was missing.</textarea>" in run.page()
    accepted = run.must("accept", commit=True, message="--amend $(c) `d`\n\n# Why")
    assert repo("git log -1 --format=%an:%B") == "The Operator:--amend $(c) `d`\n\n# Why"
    assert accepted["commit"] == repo("git rev-parse HEAD")


@pytest.mark.parametrize(("commit", "told"), [(True, 'as commit {}, "Add c"'), (False, "accepted without a commit")])
def test_later_goals_are_told_what_really_landed(memory_rig, repo, commit, told):
    Run.reviewed(memory_rig, "echo c > c.txt; git add c.txt; git commit -qm 'Add c'").must("accept", commit=commit)
    memory_rig.model.reset()

    Run.reviewed(memory_rig, "true", goal=3)

    assert told.format(repo("git rev-parse --short=10 HEAD")) in memory_rig.model.asked[0].text


def test_a_goal_that_acts_outside_runs_in_the_folder_even_if_the_mission_has_a_branch(memory_rig, repo):
    piloted = Piloted(memory_rig, {n: [] for n in (1, 2, 3, 4)}, goal2={"attended": True})
    piloted.start(only=[1], branch="work").reaches(1, "review")

    form = memory_rig.server.operator.get("/agents/hermes/run", params={"goal": piloted.ids[2]}).text
    started = request_run(memory_rig, 2).json()["run"]

    assert 'value="folder" selected' in form
    assert (started["place"], started["branch"]) == ("folder", None)


def test_an_edit_that_is_saved_during_a_hook_outlasts_undo(memory_rig, repo):
    repo.hook("pre-commit", "echo mine >> a.txt")
    run = Run.reviewed(memory_rig, "sed -i 1d a.txt")
    run.must("accept", commit=True)

    run.must("undo")

    assert repo("sed -n '1p;$p' a.txt") == "line 1\nmine"


def test_a_second_accept_waits_for_the_first_ones_commit(memory_rig, repo):
    first = Run.reviewed(memory_rig, "sed -i 1d a.txt")
    second = Run.reviewed(memory_rig, "echo second >> a.txt", goal=3)
    repo.hook("pre-commit", "touch .git/in-hook; sleep 1; git add a.txt")
    with ThreadPoolExecutor() as pool:
        pool.submit(first.must, "accept", commit=True)
        wait_until((repo.path / ".git/in-hook").exists)
        second.must("accept")

    first.must("undo")

    assert repo("sed -n '1p;$p' a.txt") == "line 1\nsecond"
