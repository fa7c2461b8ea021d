"""What is in a copy and is not the run's work: what checks leave, ignored files and side branches."""

import os
import time
from pathlib import Path

from runs.places.kept import kept_copies_expire
from tests.support.documents import fill
from tests.support.folders import commit_all, names_in, shell
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run
from tests.support.server import wait_until

REPORTING = "date +%N > junit.xml; echo tested >> history; mkdir -p .cache; date +%N > .cache/last"


def deliver(memory_rig, *paths):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(deliverables=list(paths))]))


def test_what_checks_leave_is_not_the_work_and_two_runs_do_not_clash_on_it(memory_rig, workspace):
    fill(workspace, {"history": "", ".gitignore": ".cache\n"})
    first = Run.reviewed(memory_rig, "touch one", checks=[REPORTING])
    second = Run.reviewed(memory_rig, "touch two", goal=3, checks=[REPORTING])
    assert first.changed == {"one": "added"}
    assert "stays_behind" not in first.warnings

    first.must("accept")
    second.post("accept")

    second.reaches("accepted")
    assert names_in(workspace) == [".gitignore", "history", "one", "two"]
    assert (workspace / "history").read_text() == ""


def test_check_that_passes_only_on_another_checks_edit_is_warned_of(memory_rig):
    run = Run.reviewed(memory_rig, "echo bad > app.py", checks=["sed -i s/bad/good/ app.py", "grep good app.py"])

    assert "edited app.py" in run.warnings["check_edits_files"]


def test_what_a_paused_check_left_is_not_the_work(memory_rig):
    run = Run.start(memory_rig, place="copy", checkFirst=False, checks=["touch junit.xml; sleep 60"])
    wait_until((run.copy / "junit.xml").exists)

    run.must("pause")

    assert run.changed == {}


def test_deliverable_that_a_check_builds_is_the_work(memory_rig, workspace):
    deliver(memory_rig, "book.html")

    Run.reviewed(memory_rig, "echo text > book.md", checks=["cp book.md book.html"]).must("accept")

    assert (workspace / "book.html").read_text() == "text\n"


def test_deliverable_that_the_run_did_not_touch_is_called_unchanged(memory_rig, workspace):
    fill(workspace, {"flyer.md": "Mine"})
    deliver(memory_rig, "flyer.md")

    run = Run.reviewed(memory_rig, "touch other")

    assert run.read()["unchangedDeliverables"] == ["flyer.md"]
    assert "Unchanged" in run.page()
    assert "It delivered" not in run.page()
    assert "Delivered" not in run.page()


def test_ignored_files_and_a_side_branch_are_named_and_kept_for_seven_days(memory_rig, workspace):
    fill(workspace, {".gitignore": "*.pdf\n"})
    commit_all(workspace)
    git = "git -c user.name=t -c user.email=t@example.test"
    side = f"git switch -qc idea; echo x > idea.txt; git add idea.txt; {git} commit -qm idea; git switch -q -"
    run = Run.reviewed(memory_rig, f"{side}; echo report > report.pdf")
    assert "report.pdf" in run.warnings["stays_behind"]
    assert "idea" in run.warnings["commits_left_behind"]

    kept = Path(run.must("accept")["keptCopy"])
    memory_rig.server.operator.post("/__hermes_runs/free-space").raise_for_status()

    assert (kept / "report.pdf").read_text() == "report\n"
    assert shell("git show idea:idea.txt", kept) == "x\n"
    assert str(kept) in run.page()

    a_week_ago = time.time() - 7 * 24 * 3600
    os.utime(kept.parents[1], (a_week_ago, a_week_ago))
    memory_rig.server.on_loop(kept_copies_expire())

    assert not kept.exists()
    assert run.read()["keptCopy"] is None


def test_copy_that_holds_only_the_work_is_not_kept(memory_rig):
    assert Run.reviewed(memory_rig, "touch made").must("accept")["keptCopy"] is None


def test_permissions_that_accept_does_not_bring_are_named(memory_rig, workspace):
    fill(workspace, {"key.pem": "x", "run.sh": "true"})

    run = Run.reviewed(memory_rig, "chmod 600 key.pem; chmod +x run.sh")

    assert "write key.pem. " in run.warnings["permissions_changed"]
