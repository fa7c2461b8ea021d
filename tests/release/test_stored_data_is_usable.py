"""Work that was begun with a release can be carried on today."""

from dataclasses import replace

import pytest

from tests.support.model import Step
from tests.support.planning import Planning
from tests.support.plans import make_plan
from tests.support.runs import Run


def resumed_to_review(opened, name):
    opened.model.says(Step(shell="echo after the pause > index.txt"), "Finished.")
    run = Run(opened.rig, opened.ids[name])
    run.post("resume").raise_for_status()
    return run.reaches("review")


def kinds_by_path(run):
    return {file["path"]: file["kind"] for file in run["changes"]["files"]}


def test_draft_goes_back_a_version_and_is_committed(in_use):
    first = {"draft_id": in_use.ids["first_draft"]}
    assert in_use.server.post("commit", first).status_code == 409

    in_use.server.post("revert", first).raise_for_status()
    in_use.server.post("commit", first).raise_for_status()

    assert in_use.server.missions()["mission"]["title"] == "Map the locks"


def test_waiting_planning_is_written(in_use):
    in_use.model.says(make_plan(title="Twelve months of birds"))
    planning = Planning(in_use.server, in_use.ids["planning"])

    planning.post("write", answers=["Nothing yet", "", "", "My sister"]).raise_for_status()

    preview = in_use.server.operator.get(f"/agents/hermes/drafts/{planning.settled()['draft_id']}")
    assert "Twelve months of birds" in preview.text
    assert "A calendar of canal birds" in in_use.model.asked[-1].text
    assert "Who else is involved?" in in_use.model.asked[-1].text


@pytest.mark.parametrize(("name", "slug"), [("hermes", "hermes"), ("claude", "claude-code")])
def test_conversation_goes_on_with_its_history(in_use, name, slug):
    replace(in_use.rig, agent=slug).chat("And its call?", sessionId=in_use.ids[f"{name}_conversation"])

    assert "It is a heron" in in_use.model.asked[-1].text


def test_run_in_review_is_accepted_with_its_changes(in_use):
    run = Run(in_use.rig, in_use.ids["review_run"])

    run.post("accept").raise_for_status()

    assert "+reviewed" in run.reaches("accepted")["changes"]["diff"]
    assert in_use.server.missions()["mission"]["mini_goals"][1]["status"] == "done"


def test_paused_run_in_git_resumes_from_its_baseline(in_use):
    review = resumed_to_review(in_use, "paused_git_run")

    assert kinds_by_path(review) == {"guide.txt": "changed", "index.txt": "added"}
    assert "\n committed\n uncommitted\n+before the pause\n" in review["changes"]["diff"]
    assert [check["passed"] for check in review["checks"]] == [True]
    assert "Use the old map" in in_use.model.asked[0].text


def test_paused_run_in_a_plain_folder_resumes_from_its_baseline(in_use):
    review = resumed_to_review(in_use, "paused_plain_run")

    assert kinds_by_path(review) == {"guide.txt": "changed", "index.txt": "added"}


def test_report_is_dismissed(in_use):
    def kinds_waiting():
        return [need["kind"] for need in in_use.server.operator.get("/__needs").json()["needs"]]

    assert "report" in kinds_waiting()

    in_use.server.post("dismiss-report", {"goalId": in_use.ids["goal_5"]}).raise_for_status()

    assert "report" not in kinds_waiting()


def test_graph_grounds_a_new_conversation(in_use):
    replace(in_use.rig, agent="claude-code").chat("Give me a tour", graphId=in_use.ids["project"])

    assert "Heron" in in_use.model.asked[-1].last


def test_grounded_conversation_still_queries_its_graph(in_use):
    replace(in_use.rig, agent="claude-code").chat("Who calls Otter?", sessionId=in_use.ids["grounded_conversation"])

    assert "NODE Otter" in in_use.model.asked[-1].last


def test_oldest_backup_is_restored(in_use):
    oldest = in_use.shown["backups"][-1]

    in_use.server.post("restore", {"backupId": oldest["id"]}).raise_for_status()

    assert [mission["title"] for mission in in_use.server.missions()["missions"]] == ["Count the towpath benches"]


def test_runs_keep_their_yolo_and_share_their_missions_rules(in_use):
    assert Run(in_use.rig, in_use.ids["paused_git_run"]).read()["permissions"] == "all"
    scopes = in_use.server.sql(
        "SELECT scope, mission_id FROM chat_conversation c JOIN missions_run ON c.id = conversation_id"
    )
    assert {scope == f"mission:{mission_id}" for scope, mission_id in scopes} == {True}
