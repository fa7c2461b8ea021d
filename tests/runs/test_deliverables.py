"""A run is not ready while a deliverable is missing, and what it delivered can be found afterwards."""

import pytest

from missions.work import Spend
from tests.support.documents import fill
from tests.support.folders import commit_all, shell
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids


def must_deliver(rig, *paths):
    rig.server.post("create", make_plan(mini_goals=[make_goal(1, deliverables=paths), make_goal(2)]))


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_agent_is_told_at_the_start_and_again_when_one_is_missing(rig, place):
    must_deliver(rig, "./out/flyer.md")
    rig.model.says("Done.", Step(shell="mkdir out; touch out/flyer.md"), "Now it is.")

    run = Run.start(rig, place=place).reaches("review")

    assert "\nout/flyer.md" in rig.model.asked[0].text
    assert "are not in your working folder" in rig.model.asked[1].text
    assert run["missingDeliverables"] == []
    assert {"code": "no_telling_check", "message": "No check has tested what is in out/flyer.md."} in run["warnings"]


@pytest.mark.only("claude-code")
def test_link_to_a_file_elsewhere_is_no_deliverable_and_a_wrong_name_can_be_corrected(rig, tmp_path):
    must_deliver(rig, "flier.md")
    rig.model.says(Step(shell=f"ln -s {tmp_path} flier.md; touch flyer.md"), "Done.")
    run = Run.start(rig, place="copy")
    assert "deliverable is missing (flier.md)" in run.reaches("paused")["reason"]
    assert run.post("accept").status_code == 409
    asked = len(rig.model.asked)

    run.must("correct", deliverables=["flyer.md"])
    run.must("resume")

    run.reaches("review")
    assert len(rig.model.asked) == asked
    assert rig.server.missions()["mission"]["mini_goals"][0]["deliverables"] == ["flyer.md"]


@pytest.mark.parametrize("had", [{}, {"dist/kiln.whl": "old", "dist/other": "mine"}])
@pytest.mark.only("claude-code")
def test_ignored_deliverable_is_brought_but_not_committed_and_undo_takes_it_back(rig, workspace, had):
    fill(workspace, {".gitignore": "dist/\n", **had})
    commit_all(workspace)
    must_deliver(rig, "dist/kiln.whl")
    run = Run.reviewed(rig, "mkdir -p dist; echo new > dist/kiln.whl; touch notes.md")
    assert "stays_behind" not in run.warnings

    run.must("accept", commit=True)

    assert (workspace / "dist/kiln.whl").read_text() == "new\n"
    assert shell("git ls-files", workspace).split() == [".gitignore", "notes.md"]
    run.must("undo")
    assert {f"dist/{file.name}": file.read_text() for file in workspace.glob("dist/*")} == had


@pytest.mark.only("claude-code")
def test_human_goal_and_the_report_link_what_was_delivered(rig):
    must_deliver(rig, "out")
    run = Run.reviewed(rig, "mkdir out; echo '# Pottery' > out/flyer.md; touch scrap")
    run.must("accept")
    address, operator = f"/agents/hermes/documents/{run.id}-now?path=out%2Fflyer.md", rig.server.operator

    assert address in operator.get("/agents/hermes").text
    fill(rig.workspace, {"out/flyer.md": "On Saturday", ".env": "KEY"})
    assert "On Saturday" in operator.get(address).text
    assert operator.get(address.replace("out%2Fflyer.md", ".env")).status_code == 404
    assert rig.server.visitor.get(f"{address}&demo=1").status_code == 404
    assert address not in rig.server.visitor.get("/agents/hermes").text
    rig.server.post("tick", {"goalId": goal_ids(rig)[1]})
    rig.server.sql("UPDATE missions_run SET cost_usd = NULL")
    report = operator.get("/__hermes_missions/export").text
    assert "**Delivered:** out/flyer.md\n" in report
    assert "**Cost:** Unknown (1 run reported no cost)" in report


@pytest.mark.parametrize(
    ("spend", "words"),
    [
        (Spend(2, 0, 1.5), "$1.50"),
        (Spend(3, 2, 1.5), "At least $1.50 (2 runs reported no cost)"),
        (Spend(1, 1, 0), "Unknown (1 run reported no cost)"),
    ],
)
def test_unknown_cost_is_never_nothing(spend, words):
    assert str(spend) == words


@pytest.mark.only("claude-code")
def test_folder_as_a_deliverable_leaves_the_operators_ignored_files_alone(rig, workspace):
    fill(workspace, {".gitignore": ".env\ndist/\n", "site/index.html": "", "site/.env": "KEY", "dist/mine": "mine"})
    must_deliver(rig, "site", "dist")

    run = Run.reviewed(rig, "cat site/.env dist/mine > seen; echo x > site/.env; mkdir dist; touch dist/page_cache")
    run.must("accept")

    assert run.changed == {"seen": "added", "dist/page_cache": "added"}
    assert shell("cat seen site/.env dist/mine dist/page_cache", workspace) == "KEYmine"
