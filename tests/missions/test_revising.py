"""Revise what is left: the mission changes in place, and nothing of the operator's is lost."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.planning import Planning
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids

NEW = {"title": "Hire a second kiln", "actor": "human"}


@pytest.fixture
def ids(app, memory_rig):
    """Goal 1 is done, and goal 2 has notes."""
    goals = [make_goal(1), make_goal(2), make_goal(3, after=[1], due="2031-01-01"), make_goal(4)]
    app.post("create", make_plan(mini_goals=goals, measure={"label": "seats", "target": 12}, setup="make"))
    ids = goal_ids(memory_rig)
    app.post("tick", {"goalId": ids[0]})
    app.post("notes", {"goalId": ids[1], "notes": "Ask for the key"})
    return ids


def replanned(memory_rig, *replies):
    memory_rig.model.says(*(make_plan(mini_goals=goals) for goals in replies))
    answer = memory_rig.server.post("replan", {"instruction": "The kiln broke"}).json()
    return Planning(memory_rig.server, answer["planning"]["id"]).settled()["draft_id"]


def save(app, draft_id):
    response = app.post("commit", {"draft_id": draft_id})
    assert response.is_success, response.text
    return response.json()["mission"]


def test_mission_changes_in_place_only_when_the_revision_is_saved(app, memory_rig, ids):
    before = app.missions()["mission"]
    goals = [make_goal(2, id=ids[1], title="Reworded"), NEW, make_goal(3, id=ids[2], after=[2])]

    draft_id = replanned(memory_rig, goals)

    assert "Ask for the key" in memory_rig.model.asked[-1].text
    assert app.missions()["mission"] == before
    assert (
        "2 goals changed, 1 goal added, 1 goal removed" in app.operator.get(f"/agents/hermes/drafts/{draft_id}").text
    )
    mission = save(app, draft_id)
    done, reworded, new, third = mission["mini_goals"]
    assert done == before["mini_goals"][0]
    assert reworded == before["mini_goals"][1] | {"title": "Reworded"}
    assert third["after"] == [ids[0], new["id"]]
    assert "due" not in third
    assert mission["facts"].endswith("The kiln broke")
    assert mission | {"mini_goals": [], "facts": ""} == before | {"mini_goals": [], "facts": ""}
    assert app.missions()["total"] == 1
    assert save(app, draft_id) == mission


def test_goal_whose_id_the_model_lost_is_known_by_its_words(app, memory_rig, ids):
    draft_id = replanned(memory_rig, [make_goal(2), make_goal(3, id="made-up"), make_goal(4)])

    assert [goal["id"] for goal in save(app, draft_id)["mini_goals"]] == ids


def test_notes_of_a_dropped_goal_go_to_the_facts(app, memory_rig, ids):
    mission = save(app, replanned(memory_rig, [make_goal(3, id=ids[2])]))

    assert "Ask for the key" in mission["facts"]


def test_what_happened_since_the_revision_was_written_stays(app, memory_rig, ids):
    draft_id = replanned(memory_rig, [make_goal(3, id=ids[2], title="Reworded")])
    app.post("tick", {"goalId": ids[3]})
    app.post("measure", {"current": 5})
    editable = app.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"][2]["done_when"] = "Mine"
    app.post("edit", editable | {"title": "My title"}).raise_for_status()

    mission = save(app, draft_id)

    assert [goal["id"] for goal in mission["mini_goals"] if goal["status"] == "done"] == [ids[0], ids[3]]
    assert {"title": "Reworded", "done_when": "Mine"}.items() <= mission["mini_goals"][1].items()
    assert mission["title"] == "My title"
    assert mission["measure"]["current"] == 5


def test_goal_with_an_open_run_is_not_dropped(app, memory_rig, ids):
    Run.start(memory_rig, goal=3).reaches("review")
    draft_id = replanned(memory_rig, [NEW])

    assert app.post("commit", {"draft_id": draft_id}).json()["code"] == "busy"
    assert goal_ids(memory_rig) == ids


def test_plan_that_repeats_a_finished_goal_goes_back_to_the_agent(app, memory_rig, ids):
    replanned(memory_rig, [make_goal(1, id=ids[0]), NEW], [NEW])

    assert "Leave out the goals that are done" in memory_rig.model.asked[-1].text


def test_revision_of_a_mission_that_is_gone_says_so(app, memory_rig, ids):
    draft_id = replanned(memory_rig, [NEW])
    app.write({"active": None, "missions": {}})

    assert "cannot be saved" in app.operator.get(f"/agents/hermes/drafts/{draft_id}").text
    assert app.post("commit", {"draft_id": draft_id}).status_code == 404


def test_committing_any_version_settles_a_stopped_revision_of_another(app, memory_rig):
    first = app.post("preview", make_plan()).json()["draft_id"]
    memory_rig.model.says(make_plan(title="Second"), "No", "No", "No")

    def revise(draft_id):
        return Planning(
            app, app.post("revise", {"draft_id": draft_id, "instruction": "More"}).json()["planning"]["id"]
        )

    stopped = revise(revise(first).settled()["draft_id"])
    stopped.settled()
    app.post("revert", {"draft_id": first})

    save(app, first)

    assert "planning" not in [need["kind"] for need in app.operator.get("/__needs").json()["needs"]]
    assert stopped.post("write").json()["code"] == "wrong_state"


def test_facts_and_goals_that_were_written_since_are_not_lost(app, memory_rig, ids):
    draft_id = replanned(memory_rig, [make_goal(2, id=ids[1])])
    editable = app.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"][3]["full_prompt"] = "Mine"
    app.post("edit", editable | {"facts": "The door code is 4711"}).raise_for_status()

    mission = save(app, draft_id)

    assert [goal["id"] for goal in mission["mini_goals"]] == [ids[0], ids[1], ids[3]]
    assert mission["facts"].startswith("The door code is 4711\n\nWhat had changed")


def test_new_first_goal_goes_behind_those_that_are_done(app, memory_rig, ids):
    done = app.missions()["mission"]["mini_goals"][0]

    goals = save(app, replanned(memory_rig, [NEW, make_goal(2, id=ids[1])]))["mini_goals"]

    assert goals[0] == done
    assert goals[1]["title"] == NEW["title"]


def test_deadline_that_has_passed_goes_back_to_the_agent(app, memory_rig, ids):
    stored = app.stored()
    stored["missions"][stored["active"]]["created_at"] = str(timezone.now() - timedelta(days=15))
    app.write(stored)
    deadline = app.missions()["mission"]["deadline_iso"]
    memory_rig.model.says(make_plan(mini_goals=[NEW], deadline_days=10), {"title": "Kiln", "mini_goals": [NEW]})

    planning = Planning(app, app.post("replan", {"instruction": "Sooner"}).json()["planning"]["id"])

    assert save(app, planning.settled()["draft_id"])["deadline_iso"] == deadline
    assert "this deadline has passed" in memory_rig.model.asked[-1].text


def test_editing_a_discarded_revision_makes_no_second_mission(app, memory_rig, ids):
    draft_id = replanned(memory_rig, [NEW])
    app.post("discard", {"draft_id": draft_id})
    form = {
        "version": draft_id,
        "base": app.stored()["active"],
        "title": "Typed",
        "goal_title": "A",
        "goal_actor": "human",
    }

    response = app.operator.post(f"/agents/hermes/drafts/{draft_id}/editor", data=form)

    assert "has been discarded" in response.text
    assert 'value="Typed"' in response.text


def revised_again(memory_rig, draft_id, goals, instruction="Keep that goal"):
    memory_rig.model.says(make_plan(mini_goals=goals))
    answer = memory_rig.server.post("revise", {"draft_id": draft_id, "instruction": instruction}).json()
    return Planning(memory_rig.server, answer["planning"]["id"]).settled()["draft_id"]


@pytest.mark.parametrize("keeps_its_id", [True, False])
def test_dropped_goal_that_is_asked_back_is_the_same_goal(app, memory_rig, ids, keeps_its_id):
    others = [make_goal(3, id=ids[2]), make_goal(4, id=ids[3])]
    returned = make_goal(2, id=ids[1] if keeps_its_id else None)

    mission = save(app, revised_again(memory_rig, replanned(memory_rig, others), [returned, *others]))

    assert ids[1] in memory_rig.model.asked[-1].text.partition("Goals that this plan has dropped")[2]
    assert [goal["id"] for goal in mission["mini_goals"]] == ids
    assert mission["mini_goals"][1]["notes"] == "Ask for the key"
    assert "The kiln broke" in mission["facts"]
    assert mission["facts"].endswith("Keep that goal")


@pytest.mark.parametrize(("instruction", "is_a_fact"), [("The hall holds 80", True), (None, False)])
def test_only_the_operators_own_instruction_joins_a_drafts_facts(app, memory_rig, instruction, is_a_fact):
    first = app.post("preview", make_plan(facts="A concert")).json()["draft_id"]

    facts = save(app, revised_again(memory_rig, first, [NEW], instruction))["facts"]

    said = f"\n\nWhat I asked to change in the plan on {timezone.localdate()}: {instruction}"
    assert facts == "A concert" + said * is_a_fact


def test_revision_of_a_mission_without_a_deadline_says_so(app, memory_rig):
    app.write({"active": "m", "missions": {"m": {"title": "Old", "mini_goals": [{"title": "Call"}]}}})
    memory_rig.model.says({"title": "Old", "mini_goals": [NEW]})
    planning = Planning(app, app.post("replan", {"instruction": "Other"}).json()["planning"]["id"])

    preview = app.operator.get(f"/agents/hermes/drafts/{planning.settled()['draft_id']}").text

    assert "No deadline" in preview
    assert "None day" not in preview


def test_goal_that_an_agent_rewords_keeps_its_key_in_the_editor(app, memory_rig):
    first = app.post("preview", make_plan(goals=2)).json()["draft_id"]
    editor = f"/agents/hermes/drafts/{first}/editor"
    keys = re.findall(r'name="goal_id" value="(.+)"', app.operator.get(editor).text)

    revised_again(memory_rig, first, [make_goal(2, title="Ring the printer"), NEW, make_goal(1)])

    second, new, last = re.findall(r'name="goal_id" value="(.+)"', app.operator.get(editor).text)
    assert [last, second] == keys
    assert new not in keys
