"""Changing a saved mission: edits, notes, a verdict and deleting."""

import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, sample, seed_goal


def editable(server):
    return server.operator.get("/__hermes_missions/edit").json()


def test_edit_keeps_ids_ticks_and_unknown_keys(server):
    store = sample("older-dashboard")
    store["missions"][SEEDS] |= {"colour": "green"}
    store["missions"][SEEDS]["mini_goals"][0] |= {"pinned": True}
    server.write(store)
    edit = editable(server)
    first, second, _, fourth = edit["mini_goals"]
    server.post("tick", {"goalId": second["id"], "done": True})

    goals = [fourth, {"title": "Thank the helpers", "actor": "me"}, {**first, "title": "Reworded"}, second]
    assert server.post("edit", {**edit, "deadline": "2026-07-04", "mini_goals": goals}).status_code == 200

    stored = server.stored()["missions"][SEEDS]
    assert (stored["colour"], stored["deadline_iso"][:10], stored["deadline_days"]) == ("green", "2026-07-04", 33)
    moved, added, reworded, ticked = stored["mini_goals"]
    assert (moved["id"], added["actor"], ticked["status"]) == (seed_goal(4), "human", "done")
    assert reworded == store["missions"][SEEDS]["mini_goals"][0] | {"title": "Reworded", "num": 3}


def test_second_of_two_edits_is_a_conflict(seeded):
    edit = editable(seeded)
    seeded.post("edit", {"version": edit["version"], "title": "First"})

    assert refusal(seeded.post("edit", {"version": edit["version"], "title": "Second"})) == (409, "conflict")
    assert seeded.missions()["mission"]["title"] == "First"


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
def test_bad_edit_names_its_field_and_changes_nothing(seeded, change, field):
    before = seeded.file.read_bytes()

    response = seeded.post("edit", {"version": editable(seeded)["version"], **change})

    assert (refusal(response), list(response.json()["fields"])) == ((400, "invalid_payload"), [field])
    assert seeded.file.read_bytes() == before


def test_notes_are_not_overwritten_unseen(seeded):
    note = {"goalId": seed_goal(2), "previous": ""}
    seeded.post("notes", {**note, "notes": "Ask for the shelf"})

    assert refusal(seeded.post("notes", {**note, "notes": "From another tab"})) == (409, "conflict")
    assert seeded.stored()["missions"][SEEDS]["mini_goals"][1]["notes"] == "Ask for the shelf"


def test_verdict_is_stored_and_shows_in_the_archive(seeded):
    assert refusal(seeded.post("verdict", {"achieved": "no"})) == (400, "invalid_payload")
    seeded.post("verdict", {"achieved": False, "note": "Thirty packets"})
    seeded.post("clear", {"confirm": "clear"})

    verdict = seeded.stored()["missions"][SEEDS]["verdict"]
    assert (verdict["achieved"], verdict["note"], bool(verdict["at"])) == (False, "Thirty packets", True)
    page = seeded.operator.get("/agents/hermes/archive").text
    assert all(said in page for said in ("Not achieved", "Thirty packets", "0 of 1 achieved"))


def test_only_an_archived_mission_is_deleted_and_only_when_confirmed(seeded):
    assert refusal(seeded.post("delete", {"missionId": SEEDS, "confirm": True})) == (409, "wrong_state")
    seeded.post("clear", {"confirm": "clear"})
    assert refusal(seeded.post("delete", {"missionId": SEEDS})) == (409, "confirmation_required")

    assert seeded.post("delete", {"missionId": SEEDS, "confirm": True}).json() == {"ok": True}

    assert SEEDS not in seeded.stored()["missions"]


def test_edit_cannot_remove_a_note_that_it_has_not_seen(seeded):
    edit = editable(seeded)
    seeded.post("notes", {"goalId": seed_goal(1), "notes": "Written since"})

    assert refusal(seeded.post("edit", {**edit, "mini_goals": edit["mini_goals"][1:]})) == (409, "conflict")


def test_verdict_is_asked_again_when_the_mission_has_gone_on(seeded):
    def is_asked():
        return "Was the outcome achieved?" in seeded.operator.get("/agents/hermes").text

    seeded.post("verdict", {"achieved": False})
    assert not is_asked()
    for number in range(1, 5):
        seeded.post("tick", {"goalId": seed_goal(number), "done": True})
    assert is_asked()
    seeded.post("verdict", {"achieved": False})
    assert not is_asked()
