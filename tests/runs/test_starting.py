import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids, request_run


@pytest.mark.parametrize(
    "fields",
    [
        {"goal": 2},
        {"workspace": "/no/such/folder"},
        {"workspace": None},
        *({"maxTurns": value} for value in (0, 201, 1.5, True, "3")),
        *({"maxMinutes": value} for value in (0, 1441)),
        {"maxCostUsd": -1},
        {"checks": "true"},
        {"checks": ["true"] * 11},
        {"contract": "outcome"},
        {"contract": {"verify": "x" * 2000}},
        {"model": "--help"},
        {"network": "everything"},
        *({"alsoWritable": value} for value in ("/usr", ["relative"], ["/no/such/folder"], ["/"], ["/usr"] * 11)),
    ],
)
def test_bad_request_starts_nothing(memory_rig, fields):
    assert refusal(request_run(memory_rig, **fields)) == (400, "invalid_payload")
    assert memory_rig.server.sql("SELECT * FROM missions_run") == []
    assert memory_rig.model.asked == []


def test_unknown_goal_and_a_goal_of_a_draft_start_nothing(memory_rig):
    drafted = memory_rig.server.post("preview", make_plan()).json()["mission"]

    for fields in ({"goalId": "nonesuch"}, {"goalId": drafted["mini_goals"][0]["id"], "missionId": drafted["id"]}):
        assert refusal(request_run(memory_rig, **fields)) == (404, "not_found")
    assert memory_rig.model.asked == []


def test_open_run_holds_its_goal_and_its_folder(memory_rig, tmp_path):
    run = Run.start(memory_rig)
    run.reaches("review")
    (link := tmp_path / "link").symlink_to(memory_rig.workspace)
    edit = memory_rig.server.operator.get("/__hermes_missions/edit").json()
    without_it = {**edit, "mini_goals": edit["mini_goals"][1:]}

    assert refusal(request_run(memory_rig, workspace=str(tmp_path))) == (409, "busy")
    assert refusal(request_run(memory_rig, goal=3, place="folder", workspace=str(link))) == (409, "busy")
    assert refusal(request_run(memory_rig, goal=3, place="folder", workspace=str(tmp_path))) == (409, "busy")
    assert refusal(memory_rig.server.post("edit", without_it)) == (409, "busy")

    run.post("stop")
    assert memory_rig.server.post("edit", without_it).status_code == 200


@pytest.mark.parametrize(("attended", "place", "confined"), [(False, "copy", True), (True, "folder", False)])
def test_run_works_confined_in_a_copy_unless_its_goal_is_attended(memory_rig, attended, place, confined):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(actor="agent", attended=attended)]))

    run = request_run(memory_rig).json()["run"]

    assert run["place"] == place
    assert run["confined"] is confined


def test_agent_drafts_the_contract_with_no_tools(memory_rig):
    memory_rig.model.says(Step("- **Outcome:** Twelve pages\nSTOP WHEN: the photos are missing"))

    answer = memory_rig.server.operator.post(
        "/__hermes_runs/contract", json={"goalId": goal_ids(memory_rig)[0]}
    ).json()

    assert answer["contract"] == {"outcome": "Twelve pages", "stop_when": "the photos are missing"}
    assert memory_rig.model.asked[0].tools == []
