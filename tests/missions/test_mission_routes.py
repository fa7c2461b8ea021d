import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, sample, seed_goal

BICYCLES = "mission-1775478600500"


def tick(server, **body):
    return server.post("tick", {"goalId": seed_goal(2), **body}).json()["mission"]["mini_goals"][1]


def test_tick_toggles_and_records_when(seeded):
    ticked, unticked = tick(seeded), tick(seeded)

    assert (ticked["status"], unticked["status"]) == ("done", "queued")
    assert ticked["done_at"].endswith("Z")
    assert "done_at" not in seeded.file.read_text()
    assert seeded.activity() == [("tick", "rest"), ("untick", "rest")]


def test_tick_with_done_is_harmless_to_retry(seeded):
    assert tick(seeded, done=True) == tick(seeded, done=True)
    assert seeded.activity() == [("tick", "rest")]


def test_tick_reaches_an_archived_mission_only_by_name(seeded):
    seeded.post("clear", {"confirm": "clear"})

    assert refusal(seeded.post("tick", {"goalId": seed_goal(2)})) == (404, "not_found")
    assert tick(seeded, missionId=SEEDS)["status"] == "done"
    assert seeded.missions()["active"] is None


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
def test_bad_tick_changes_nothing(seeded, body, expected):
    assert refusal(seeded.post("tick", body)) == expected
    assert seeded.stored() == sample("older-dashboard")


def test_tick_in_a_newer_schema_is_refused(server):
    store = sample("older-dashboard")
    store["missions"][SEEDS]["schema_version"] = 2
    server.write(store)

    assert refusal(server.post("tick", {"goalId": seed_goal(2)})) == (409, "newer_schema")


def test_set_active_asks_only_when_it_replaces_another(server):
    server.use_sample("versioned")
    assert server.post("set-active", {"missionId": SEEDS}).status_code == 200
    for confirm in (None, False, "true", 1):
        response = server.post("set-active", {"missionId": BICYCLES, "confirm": confirm})
        assert refusal(response) == (409, "confirmation_required")

    assert server.post("set-active", {"missionId": BICYCLES, "confirm": True}).json()["mission"]["id"] == BICYCLES
    server.post("clear", {"confirm": "clear"})
    assert server.post("set-active", {"missionId": SEEDS}).status_code == 200
    assert refusal(server.post("set-active", {"missionId": "nope"})) == (404, "not_found")
    assert [action for action, _ in server.activity()] == ["set_active", "clear", "set_active"]


def test_clear_needs_the_word_and_keeps_the_mission(seeded):
    for body in (None, {"confirm": True}, {"confirm": "yes"}, {"confirm": "clear", "missionId": "another"}):
        assert refusal(seeded.post("clear", body)) == (409, "confirmation_required")

    assert seeded.post("clear", {"confirm": "clear"}).json() == {"ok": True, "active": None}
    assert (seeded.stored()["active"], list(seeded.stored()["missions"])) == (None, [SEEDS])
