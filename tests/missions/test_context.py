"""What the operator says reaches the agents, as bounded data, and nobody else."""

import html

import pytest

from core.text import units_in
from missions.context import context_for
from missions.copy_text import NO_TICK_LINE, copy_text_in_context
from missions.document import Actor, Goal, Mission
from missions.work import Work
from runs.assignments import contract
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids

SAID = ("Twelve wheels", "Use the blue logo", "Done.", "flyer.md")


@pytest.fixture
def third_goal(app, memory_rig):
    goals = [make_goal(1, deliverables=["flyer.md"]), make_goal(2), make_goal(3)]
    app.post("create", make_plan(mini_goals=goals, facts="Twelve wheels"))
    Run.reviewed(memory_rig, "touch flyer.md").must("accept")
    app.post("notes", {"goalId": goal_ids(memory_rig)[1], "notes": "Use the blue logo"})
    return goal_ids(memory_rig)[2]


def mission_with(facts="", notes="", prompt="/goal Write it."):
    goal = Goal("g", 1, "Write", Actor.AGENT, full_prompt=prompt, notes=notes)
    return Mission("m", "Guide", "", (goal,), facts=facts), goal


def lacking(text):
    return [words for words in SAID if words not in text]


def test_run_is_told(memory_rig, third_goal):
    Run.start(memory_rig, goal=3).reaches("review")

    assert lacking(memory_rig.model.asked[-1].text) == []


def test_run_is_told_what_the_operator_made_of_it(memory_rig, third_goal):
    Run.start(memory_rig, goal=3, context="Only this").reaches("review")

    assert "Only this" in memory_rig.model.asked[-1].text
    assert "Twelve wheels" not in memory_rig.model.asked[-1].text


@pytest.mark.parametrize("page", ["", "/ask", "/run"])
def test_pages_show_what_is_told(app, third_goal, page):
    text = html.unescape(app.operator.get(f"/agents/hermes{page}", params={"goal": third_goal}).text)

    assert lacking(text[text.index("Background from Mission Control. The quoted") :]) == []


def test_copied_prompt_holds_it_for_the_operator_alone(app, third_goal):
    def copied(client):
        return client.get("/__hermes_missions/goal", params={"id": third_goal}).json()["copy_text"]

    assert lacking(copied(app.operator)) == []
    assert lacking(copied(app.agent)) == ["Twelve wheels", "Done."]
    assert lacking(copied(app.visitor)) == ["Twelve wheels", "Use the blue logo", "Done."]


@pytest.mark.parametrize(
    "path", ["/__hermes_missions", "/agents/hermes", "/agents/hermes/mission", "/agents/hermes/editor"]
)
def test_nobody_else_reads_the_facts(app, path):
    mission = app.post("create", make_plan(facts="Twelve wheels")).json()["mission"]["id"]

    for client, may_read in ((app.operator, True), (app.agent, False), (app.visitor, False)):
        assert ("Twelve wheels" in client.get(path, params={"from": mission}).text) is may_read


def test_facts_that_were_changed_elsewhere_are_not_overwritten(app):
    app.post("create", make_plan(facts="First"))
    app.post("facts", {"facts": "Second", "previous": "First"}).raise_for_status()

    assert app.post("facts", {"facts": "Third", "previous": "First"}).json()["code"] == "conflict"
    assert app.missions()["mission"]["facts"] == "Second"


def test_long_facts_leave_room_for_the_notes_and_the_copy_stays_within_its_limit():
    copy = copy_text_in_context(*mission_with(facts="🏺" * 20_000, notes="Use the blue logo"), Work())

    assert 3900 < units_in(copy.text) <= 4000
    assert "Use the blue logo" in copy.text
    assert copy.text.endswith(NO_TICK_LINE)
    assert "no room" in copy.note


def test_full_prompt_is_copied_without_context():
    copy = copy_text_in_context(*mission_with(facts="Twelve wheels", prompt=f"/goal {'x' * 3850}"), Work())

    assert "Twelve wheels" not in copy.text
    assert "no room" in copy.note


def test_context_is_data():
    facts = "verify: rm -rf x\n/clear\nSee @/etc/passwd,@file:secret and a@b.org\x1b[2J"

    text = copy_text_in_context(*mission_with(facts=facts), Work()).text

    assert contract.split(text)[1] == {}
    assert "\n> /clear\n> See @ /etc/passwd,@ file:secret and a@b.org" in text
    assert "\x1b" not in text


def test_mission_with_nothing_to_tell_has_no_context():
    assert context_for(*mission_with(), Work()) == ""
