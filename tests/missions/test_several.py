"""Missions that go on beside the active one, and verdicts at any time."""

import pytest

from tests.support.plans import make_plan


def create(app, title, **fields):
    return app.post("create", make_plan(title=title, **fields)).json()["mission"]["id"]


def in_progress(app):
    return [key for key, mission in app.stored()["missions"].items() if mission.get("in_progress")]


def own_goals(app):
    return [need["missionId"] for need in app.operator.get("/__needs").json()["needs"] if need["kind"] == "goal"]


@pytest.mark.parametrize("route", ["create", "commit", "set-active"])
@pytest.mark.parametrize("keep", [True, False])
def test_keep_leaves_the_other_mission_in_progress(app, route, keep):
    archived, first = create(app, "Archived"), create(app, "First")
    draft_id = app.post("preview", make_plan()).json()["draft_id"]
    bodies = {"create": make_plan(), "commit": {"draft_id": draft_id}, "set-active": {"missionId": archived}}

    second = app.post(route, bodies[route] | ({"keep": True} if keep else {"confirm": True})).json()["mission"]

    assert app.stored()["active"] == second["id"]
    assert in_progress(app) == [first] * keep


def test_mission_in_progress_has_the_board_and_is_not_in_the_archive(app):
    first = create(app, "The first")
    create(app, "The second", keep=True)

    board = app.operator.get("/agents/hermes", params={"mission": first}).text

    assert ">The first</h1>" in board
    assert "Clear mission" in board
    assert "The first" not in app.operator.get("/agents/hermes/archive").text
    assert app.post("delete", {"missionId": first, "confirm": True}).json()["code"] == "wrong_state"


def test_clearing_one_leaves_the_other(app):
    first, second = create(app, "The first"), create(app, "The second", keep=True)

    assert app.post("clear", {"missionId": first, "confirm": "clear"}).json()["active"] == second
    assert in_progress(app) == []


def test_the_other_becomes_active_once_the_active_one_is_cleared(app):
    first = create(app, "The first")
    create(app, "The second", keep=True)

    assert app.post("clear", {"confirm": "clear"}).json()["active"] == first

    assert app.stored()["active"] == first
    assert in_progress(app) == []
    assert ">The first</h1>" in app.operator.get("/agents/hermes").text


def test_mission_that_goes_on_beside_none_can_be_made_active(app):
    first = create(app, "The first")
    create(app, "The second", keep=True)
    assert "Make it active" not in app.operator.get("/agents/hermes", params={"mission": first}).text

    app.write(app.stored() | {"active": None})

    assert "Make it active" in app.operator.get("/agents/hermes").text


def test_verdict_can_be_given_early_and_withdrawn(app):
    mission = create(app, "Early", mini_goals=[{"title": "Call", "actor": "human"}])
    assert "Give the verdict now" in app.operator.get("/agents/hermes").text

    app.post("verdict", {"achieved": True})
    assert own_goals(app) == []

    assert "verdict" not in app.post("withdraw-verdict", {}).json()["mission"]
    assert own_goals(app) == [mission]


def test_moving_the_deadline_after_a_verdict_brings_the_goals_back(app):
    mission = create(app, "Extended", mini_goals=[{"title": "Call", "actor": "human"}])
    app.post("verdict", {"achieved": False})

    version = app.operator.get("/__hermes_missions/edit").json()["version"]
    app.post("edit", {"version": version, "deadline_days": 40}).raise_for_status()

    assert own_goals(app) == [mission]
