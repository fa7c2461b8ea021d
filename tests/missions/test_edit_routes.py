"""Changing a saved mission: edits, notes, a verdict and deleting."""

import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, sample, seed_goal


def editable(app):
    return app.operator.get("/__hermes_missions/edit").json()


def test_edit_keeps_ids_ticks_and_unknown_keys(app):
    store = sample("older-dashboard")
    store["missions"][SEEDS] |= {"colour": "green"}
    store["missions"][SEEDS]["mini_goals"][0] |= {"pinned": True}
    app.write(store)
    edit = editable(app)
    first, second, _, fourth = edit["mini_goals"]
    app.post("tick", {"goalId": second["id"], "done": True})

    goals = [fourth, {"title": "Thank the helpers", "actor": "me"}, {**first, "title": "Reworded"}, second]
    assert app.post("edit", {**edit, "deadline": "2026-07-04", "mini_goals": goals}).status_code == 200

    stored = app.stored()["missions"][SEEDS]
    assert (stored["colour"], stored["deadline_iso"][:10], stored["deadline_days"]) == ("green", "2026-07-04", 33)
    moved, added, reworded, ticked = stored["mini_goals"]
    assert (moved["id"], added["actor"], ticked["status"]) == (seed_goal(4), "human", "done")
    assert reworded == store["missions"][SEEDS]["mini_goals"][0] | {"title": "Reworded", "num": 3}


def test_bad_deadline_is_reported_together_with_a_bad_title(seeded_app):
    edit = {"version": editable(seeded_app)["version"], "title": " ", "deadline": "2020-01-01"}

    assert list(seeded_app.post("edit", edit).json()["fields"]) == ["title", "deadline"]


def test_second_of_two_edits_is_a_conflict(seeded_app):
    edit = editable(seeded_app)
    seeded_app.post("edit", {"version": edit["version"], "title": "First"})

    assert refusal(seeded_app.post("edit", {"version": edit["version"], "title": "Second"})) == (409, "conflict")
    assert seeded_app.missions()["mission"]["title"] == "First"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"title": " "}, "title"),
        ({"deadline": "03/04/2027"}, "deadline"),
        ({"deadline": "2020-01-01"}, "deadline"),
        ({"deadline_days": 0}, "deadline_days"),
        ({"mini_goals": []}, "mini_goals"),
        ({"mini_goals": [{"id": "nonesuch"}]}, "mini_goals.0.id"),
        ({"mini_goals": [{"id": seed_goal(1)}] * 2}, "mini_goals.1.id"),
        ({"mini_goals": [{"id": seed_goal(1), "actor": "cat"}]}, "mini_goals.0.actor"),
        ({"mini_goals": [7]}, "mini_goals.0"),
        ({"version": None}, "version"),
    ],
)
def test_bad_edit_names_its_field_and_changes_nothing(seeded_app, change, field):
    before = seeded_app.file.read_bytes()

    response = seeded_app.post("edit", {"version": editable(seeded_app)["version"], **change})

    assert (refusal(response), list(response.json()["fields"])) == ((400, "invalid_payload"), [field])
    assert seeded_app.file.read_bytes() == before


def test_notes_are_not_overwritten_unseen(seeded_app):
    note = {"goalId": seed_goal(2), "previous": ""}
    seeded_app.post("notes", {**note, "notes": "Ask for the shelf"})

    assert refusal(seeded_app.post("notes", {**note, "notes": "From another tab"})) == (409, "conflict")
    assert seeded_app.stored()["missions"][SEEDS]["mini_goals"][1]["notes"] == "Ask for the shelf"


def test_verdict_is_stored_and_shows_in_the_archive(seeded_app):
    assert refusal(seeded_app.post("verdict", {"achieved": "no"})) == (400, "invalid_payload")
    seeded_app.post("verdict", {"achieved": False, "note": "Thirty packets"})
    seeded_app.post("clear", {"confirm": "clear"})

    verdict = seeded_app.stored()["missions"][SEEDS]["verdict"]
    assert verdict["achieved"] is False
    assert verdict["note"] == "Thirty packets"
    assert verdict["at"].endswith("Z")
    page = seeded_app.operator.get("/agents/hermes/archive").text
    for said in ("Not achieved", "Thirty packets", "0 of 1 achieved"):
        assert said in page


def test_only_an_archived_mission_is_deleted_and_only_when_confirmed(seeded_app):
    assert refusal(seeded_app.post("delete", {"missionId": SEEDS, "confirm": True})) == (409, "wrong_state")
    seeded_app.post("clear", {"confirm": "clear"})
    assert refusal(seeded_app.post("delete", {"missionId": SEEDS})) == (409, "confirmation_required")

    assert seeded_app.post("delete", {"missionId": SEEDS, "confirm": True}).json() == {"ok": True}

    assert SEEDS not in seeded_app.stored()["missions"]


def test_edit_cannot_remove_a_note_that_it_has_not_seen(seeded_app):
    edit = editable(seeded_app)
    seeded_app.post("notes", {"goalId": seed_goal(1), "notes": "Written since"})

    assert refusal(seeded_app.post("edit", {**edit, "mini_goals": edit["mini_goals"][1:]})) == (409, "conflict")


def test_verdict_is_asked_again_when_the_mission_has_gone_on(seeded_app):
    def is_asked():
        return "Was the outcome achieved?" in seeded_app.operator.get("/agents/hermes").text

    seeded_app.post("verdict", {"achieved": False})
    assert not is_asked()
    for number in range(1, 5):
        seeded_app.post("tick", {"goalId": seed_goal(number), "done": True})
    assert is_asked()
    seeded_app.post("verdict", {"achieved": False})
    assert not is_asked()
