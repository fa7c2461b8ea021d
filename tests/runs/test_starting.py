import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids, request_run


@pytest.fixture
def rig(memory_rig):
    return memory_rig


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
def test_bad_request_starts_nothing(rig, fields):
    assert refusal(request_run(rig, **fields)) == (400, "invalid_payload")
    assert rig.server.sql("SELECT * FROM missions_run") == []
    assert rig.model.asked == []


def test_unknown_goal_and_a_goal_of_a_draft_start_nothing(rig):
    drafted = rig.server.post("preview", make_plan()).json()["mission"]

    for fields in ({"goalId": "nonesuch"}, {"goalId": drafted["mini_goals"][0]["id"], "missionId": drafted["id"]}):
        assert refusal(request_run(rig, **fields)) == (404, "not_found")
    assert rig.model.asked == []


def test_open_run_holds_its_goal_and_its_folder(rig, tmp_path):
    run = Run.start(rig)
    run.reaches("review")
    (link := tmp_path / "link").symlink_to(rig.workspace)
    edit = rig.server.operator.get("/__hermes_missions/edit").json()
    without_it = {**edit, "mini_goals": edit["mini_goals"][1:]}

    assert refusal(request_run(rig, workspace=str(tmp_path))) == (409, "busy")
    assert refusal(request_run(rig, goal=3, place="folder", workspace=str(link))) == (409, "busy")
    assert refusal(request_run(rig, goal=3, place="folder", workspace=str(tmp_path))) == (409, "busy")
    assert refusal(rig.server.post("edit", without_it)) == (409, "busy")

    run.post("stop")
    assert rig.server.post("edit", without_it).status_code == 200


@pytest.mark.parametrize(("attended", "place", "confined"), [(False, "copy", True), (True, "folder", False)])
def test_run_works_confined_in_a_copy_unless_its_goal_is_attended(rig, attended, place, confined):
    rig.server.post("create", make_plan(mini_goals=[make_goal(actor="agent", attended=attended)]))

    run = request_run(rig).json()["run"]

    assert run["place"] == place
    assert run["confined"] is confined


def test_agent_drafts_the_contract_with_no_tools(rig):
    rig.model.says(Step("- **Outcome:** Twelve pages\nSTOP WHEN: the photos are missing"))

    answer = rig.server.operator.post("/__hermes_runs/contract", json={"goalId": goal_ids(rig)[0]}).json()

    assert answer["contract"] == {"outcome": "Twelve pages", "stop_when": "the photos are missing"}
    assert rig.model.asked[0].tools == []
