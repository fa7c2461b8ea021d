import pytest

from tests.support.plans import make_goal, make_plan

LABELLED = {"command": "grep -q 3,500 budget.csv", "label": "The budget asks for £3,500"}


def created_with(app, **fields):
    return app.post("create", make_plan(mini_goals=[make_goal(**fields)]))


@pytest.mark.parametrize(
    "fields",
    [
        {"checks": [LABELLED, "true"]},
        {"checks": [LABELLED | {"command": f" {LABELLED['command']}\r\n"}, {"command": "true", "label": None}]},
        {"checks": [LABELLED["command"], "true"], "check_labels": {LABELLED["command"]: LABELLED["label"], "x": "y"}},
    ],
)
def test_checks_stay_strings_and_their_labels_lie_beside_them(app, fields):
    mission = created_with(app, **fields).json()["mission"]

    (stored,) = app.stored()["missions"][mission["id"]]["mini_goals"]
    assert stored["checks"] == [LABELLED["command"], "true"]
    assert stored["check_labels"] == {LABELLED["command"]: LABELLED["label"]}
    assert "check_labels" not in app.visitor.get("/__hermes_missions").json()["mission"]["mini_goals"][0]


@pytest.mark.parametrize("check", [{"label": "No command"}, {"command": 5}, LABELLED | {"label": "long " * 100}])
def test_a_bad_one_is_refused(app, check):
    assert created_with(app, checks=[check]).status_code == 400
