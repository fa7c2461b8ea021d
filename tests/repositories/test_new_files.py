"""What the operator says to a run brings their attached files, and the folder's new ones, into its copy."""

import pytest

from tests.support.documents import fill
from tests.support.folders import names_in
from tests.support.model import Step
from tests.support.runs import Run, goal_ids
from tests.support.tasks import Task, attach

USE_IT = Step(shell="cat in/figures.csv > report.md")
FIGURES = {"in/figures.csv": "Ada,40\n"}


def test_an_answer_brings_what_was_just_put_in_the_folder(rig):
    rig.model.says(Step(question="Where are the figures?"), Step(shell="cat in/figures.csv more.csv > r.md"), "Done.")
    run = Task.make(rig).run
    asked = run.reaches("needs_you")["requests"][0]
    fill(rig.workspace, FIGURES)

    more = [attach(rig.server, "more.csv", b"Bo,7\n")]
    run.must("answer", requestId=asked["requestId"], text="I have just put it in the folder", attachments=more)

    run.leaves("needs_you").reaches("review")
    assert all(name in rig.model.asked[1].last for name in ("just put it", "in/figures.csv", "more.csv"))
    assert run.changed == {"r.md": "added"}
    run.must("accept")
    assert (rig.workspace / "r.md").read_text() == "Ada,40\nBo,7\n"


@pytest.mark.parametrize("branch", ["", "work"])
@pytest.mark.parametrize("action", ["message", "send-back"])
def test_a_message_brings_new_files_which_are_not_the_runs_work(memory_rig, repo, branch, action):
    run = Run.reviewed(memory_rig, "touch report.md", branch=branch)
    fill(repo.path, FIGURES)
    memory_rig.model.says(USE_IT, "Done.")

    run.must(action, text="Use the figures")

    run.reaches("review")
    assert "now in your copy too: in/figures.csv" in memory_rig.model.asked[-1].text
    assert (run.changed, run.file("report.md").text) == ({"report.md": "added"}, "Ada,40\n")
    assert ("not_on_the_branch" in run.warnings) == bool(branch)
    run.must("accept")
    run.must("undo", confirm=True)
    assert repo.status == "?? in/"


def test_the_agents_edit_of_a_brought_file_is_accepted_without_a_clash(memory_rig):
    run = Run.reviewed(memory_rig, "touch report.md")
    memory_rig.model.says(Step(shell="echo Bo,7 >> donors.csv"), "Done.")

    run.must("send-back", attachments=[attach(memory_rig.server, "donors.csv")])

    run.reaches("review")
    assert run.changed == {"donors.csv": "changed", "report.md": "added"}
    run.must("accept")
    assert (memory_rig.workspace / "donors.csv").read_text() == "Ada,40\nBo,7\n"


def test_secrets_commits_renames_and_other_runs_work_stay_out_and_the_agents_files_stay_its_own(memory_rig, repo):
    run = Run.reviewed(memory_rig, "echo agent > report.md")
    Run.reviewed(memory_rig, "touch other.md", goal=3).must("accept")
    fill(repo.path, {"pulled.py": ""})
    repo("git add pulled.py; git commit -qm pulled; mv b.txt renamed.txt")
    fill(repo.path, {".env": "KEY=1", "report.md": "mine"})
    memory_rig.model.says(Step(shell="ls -A > seen.txt"), "Done.")

    run.must("message", text="Look again", attachments=[attach(memory_rig.server, "ignored.mo")])

    run.reaches("review")
    seen = set(run.file("seen.txt").text.split())
    assert seen & {".env", "other.md", "pulled.py", "renamed.txt", "ignored.mo"} == {"ignored.mo"}
    assert run.file("report.md").text == "agent\n"


def test_a_file_with_the_name_of_one_that_the_run_made_is_refused(memory_rig):
    run = Run.reviewed(memory_rig, "touch report.md")

    refused = run.post("message", text="Take mine", attachments=[attach(memory_rig.server, "report.md")])

    assert "rename your file" in refused.json()["fields"]["attachments"]
    assert names_in(memory_rig.workspace) == []


@pytest.mark.parametrize("is_attached", [False, True])
def test_a_document_that_was_saved_again_comes_unless_the_agent_has_changed_it(memory_rig, is_attached):
    fill(memory_rig.workspace, {"donors.csv": "Ada,4\n", "notes.md": "old\n", "tool.py": "old\n"})
    run = Run.reviewed(memory_rig, "echo agent > notes.md")
    fill(memory_rig.workspace, {"donors.csv": "Ada,40\n", "notes.md": "mine\n", "tool.py": "half done\n"})
    memory_rig.model.says(Step(shell="cat donors.csv notes.md tool.py > seen.txt"), "Done.")

    run.must("message", text="Look again", attachments=[attach(memory_rig.server, "donors.csv")] * is_attached)

    run.reaches("review")
    assert run.file("seen.txt").text == "Ada,40\nagent\nold\n"
    assert run.changed == {"notes.md": "changed", "seen.txt": "added"}


def test_a_file_that_came_of_the_operators_goal_reaches_a_run_on_a_branch(memory_rig, repo):
    first = Run.reviewed(memory_rig, "touch one.md", branch="work")
    first.must("accept")
    fill(repo.path, {"unrelated.md": ""})
    spec = [attach(memory_rig.server, "spec.md")]
    memory_rig.server.post("tick", {"goalId": goal_ids(memory_rig)[1], "done": True, "attachments": spec})

    run = Run.reviewed(memory_rig, "ls *.md > seen.txt", goal=3, branch="work")

    assert run.file("seen.txt").text.split() == ["one.md", "spec.md"]


def test_on_a_branch_an_attached_file_is_committed_with_the_work(memory_rig, repo):
    memory_rig.model.says(Step(shell="cp logo.svg page.html"), "Done.")
    run = Task.make(memory_rig, branch="site", attachments=[attach(memory_rig.server, "logo.svg")]).run
    run.reaches("review")

    run.must("accept")

    assert repo("git show --name-only --format= site").split() == ["logo.svg", "page.html"]
