import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, sample, seed_goal

BICYCLES = "mission-1775478600500"


def tick(app, **body):
    return app.post("tick", {"goalId": seed_goal(2), **body}).json()["mission"]["mini_goals"][1]


def test_tick_toggles_and_records_when(seeded_app):
    ticked, unticked = tick(seeded_app), tick(seeded_app)

    assert (ticked["status"], unticked["status"]) == ("done", "queued")
    assert ticked["done_at"].endswith("Z")
    assert "done_at" not in seeded_app.file.read_text()
    assert seeded_app.activity() == [("tick", "rest"), ("untick", "rest")]


def test_tick_with_done_is_harmless_to_retry(seeded_app):
    assert tick(seeded_app, done=True) == tick(seeded_app, done=True)
    assert seeded_app.activity() == [("tick", "rest")]


def test_tick_reaches_an_archived_mission_only_by_name(seeded_app):
    seeded_app.post("clear", {"confirm": "clear"})

    assert refusal(seeded_app.post("tick", {"goalId": seed_goal(2)})) == (404, "not_found")
    assert tick(seeded_app, missionId=SEEDS)["status"] == "done"
    assert seeded_app.missions()["active"] is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, (400, "invalid_payload")),
        ({"goalId": ["a"]}, (400, "invalid_payload")),
        ({"goalId": seed_goal(2), "done": "false"}, (400, "invalid_payload")),
        ({"goalId": "nope"}, (404, "not_found")),
        ({"goalId": seed_goal(2), "missionId": "nope"}, (404, "not_found")),
    ],
)
def test_bad_tick_changes_nothing(seeded_app, body, expected):
    assert refusal(seeded_app.post("tick", body)) == expected
    assert seeded_app.stored() == sample("older-dashboard")


def test_tick_in_a_newer_schema_is_refused(app):
    store = sample("older-dashboard")
    store["missions"][SEEDS]["schema_version"] = 2
    app.write(store)

    assert refusal(app.post("tick", {"goalId": seed_goal(2)})) == (409, "newer_schema")


def test_set_active_asks_only_when_it_replaces_another(app):
    app.use_sample("versioned")
    assert app.post("set-active", {"missionId": SEEDS}).status_code == 200
    for confirm in (None, False, "true", 1):
        response = app.post("set-active", {"missionId": BICYCLES, "confirm": confirm})
        assert refusal(response) == (409, "confirmation_required")

    assert app.post("set-active", {"missionId": BICYCLES, "confirm": True}).json()["mission"]["id"] == BICYCLES
    app.post("clear", {"confirm": "clear"})
    assert app.post("set-active", {"missionId": SEEDS}).status_code == 200
    assert refusal(app.post("set-active", {"missionId": "nope"})) == (404, "not_found")
    assert [action for action, _ in app.activity()] == ["set_active", "clear", "set_active"]


def test_clear_needs_the_word_and_keeps_the_mission(seeded_app):
    for body in (None, {"confirm": True}, {"confirm": "yes"}, {"confirm": "clear", "missionId": "another"}):
        assert refusal(seeded_app.post("clear", body)) == (409, "confirmation_required")

    assert seeded_app.post("clear", {"confirm": "clear"}).json() == {"ok": True, "active": None}
    assert (seeded_app.stored()["active"], list(seeded_app.stored()["missions"])) == (None, [SEEDS])
