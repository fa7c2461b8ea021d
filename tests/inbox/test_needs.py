"""What waits for the operator, as Today, the header and REST give it."""

import re
from html import unescape
from typing import NamedTuple
from unittest.mock import ANY

import pytest
from django.utils.html import strip_tags

from inbox import needs
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import SEEDS, SEEDS_TITLE, make_goal, make_plan, sample, seed_goal
from tests.support.runs import Run

PAGE = "/agents/hermes/today"
ROW = re.compile(
    r'id="need-([^"]*)">.*?"eyebrow">([^<]*)</p>\s*<a [^>]*href="([^"]*)">([^<]*)</a>(.*?)</li>', re.DOTALL
)


class Row(NamedTuple):
    kind: str
    url: str
    title: str
    # All the further words in the row.
    rest: str


def listed(app, **query):
    """The page's rows, which must be those that REST gives."""
    found = ROW.findall(app.operator.get(PAGE, params=query).text)
    assert [row[0] for row in found] == [
        need["id"] for need in app.operator.get("/__needs", params=query).json()["needs"]
    ]
    return [Row(*(" ".join(unescape(strip_tags(text)).split()) for text in row[1:])) for row in found]


def kinds(app):
    return [row.kind for row in listed(app)]


def report(app, note="Labels are in"):
    app.agent.post("/__hermes_missions/report", json={"goalId": seed_goal(3), "note": note}).raise_for_status()


def seed_library(*, deadline):
    store = sample("older-dashboard")
    store["missions"][SEEDS]["deadline_iso"] = deadline
    return store


@pytest.fixture
def seeded_app(app):
    """The sample's own deadline may have passed, and then a verdict would be asked for."""
    app.write(seed_library(deadline="2200-01-01T00:00:00.000Z"))
    return app


@pytest.fixture
def agent_goals_only(app):
    app.post("create", make_plan(mini_goals=[make_goal(1), make_goal(3)]))


def test_empty_list_says_that_nothing_is_waiting(app):
    assert "Nothing is waiting for you" in app.operator.get(PAGE).text


def test_only_the_operators_goals_that_are_ready_are_listed(seeded_app):
    (row,) = listed(seeded_app)
    assert row.kind == "Your goal"
    assert row.title == "Collect the shelf"
    assert row.url == f"/agents/hermes?goal={seed_goal(2)}"

    seeded_app.post("tick", {"goalId": seed_goal(2)})
    assert listed(seeded_app) == []

    seeded_app.post("tick", {"goalId": seed_goal(3)})
    assert [row.title for row in listed(seeded_app)] == ["Host opening morning"]


def test_goals_of_every_mission_in_progress_come_by_date_and_name_their_mission(app):
    app.post("create", make_plan(title="Archived", mini_goals=[make_goal(2)]))
    app.post(
        "create", make_plan(title="Pots", mini_goals=[make_goal(1), make_goal(2, due="2020-01-01"), make_goal(4)])
    )
    app.post("create", make_plan(title="Code", mini_goals=[make_goal(1, attended=True)], keep=True))

    late, attended = listed(app)

    assert re.match(r"Pots · \d+ days overdue · Waits for goal 1 ", late.rest)
    assert attended.kind == "To run with you at hand"
    assert attended.rest.startswith("Code")


def test_need_keeps_its_id_while_it_waits(seeded_app):
    (before,) = seeded_app.operator.get("/__needs").json()["needs"]
    seeded_app.post("preview", make_plan())

    assert seeded_app.operator.get("/__needs").json()["needs"][1] == before
    assert before["missionId"] == SEEDS


def test_agents_goals_need_nobody(app, agent_goals_only):
    assert listed(app) == []


def test_finished_mission_asks_for_a_verdict_until_it_has_one(seeded_app):
    for number in range(1, 5):
        seeded_app.post("tick", {"goalId": seed_goal(number), "done": True})
    assert listed(seeded_app) == [
        Row("Verdict", "/agents/hermes", SEEDS_TITLE, "Was the outcome achieved? Yes, achieved No")
    ]

    seeded_app.post("verdict", {"achieved": True})

    assert listed(seeded_app) == []


def test_overdue_mission_asks_for_a_verdict_and_still_lists_the_operators_goals(app):
    app.write(seed_library(deadline="2020-01-01T00:00:00.000Z"))

    assert kinds(app) == ["Verdict", "Your goal"]


def test_mission_given_up_early_has_no_next_goal(seeded_app):
    seeded_app.post("verdict", {"achieved": False})

    assert listed(seeded_app) == []


def test_only_the_latest_report_on_a_goal_is_listed(seeded_app):
    report(seeded_app, "First")
    report(seeded_app, "Second")

    assert ["Second" in row.rest for row in listed(seeded_app) if row.kind == "Reported as ready"] == [True]


def test_dismissal_answers_a_report(seeded_app):
    report(seeded_app)

    seeded_app.post("dismiss-report", {"goalId": seed_goal(3)})

    assert kinds(seeded_app) == ["Your goal"]


def test_tick_answers_a_report_even_if_it_is_taken_back(seeded_app):
    report(seeded_app)

    for done in (True, False):
        seeded_app.post("tick", {"goalId": seed_goal(3), "done": done})

    assert kinds(seeded_app) == ["Your goal"]


def test_report_is_not_listed_once_another_program_has_ticked_its_goal(seeded_app):
    report(seeded_app)
    store = seeded_app.stored()
    store["missions"][SEEDS]["mini_goals"][2]["status"] = "done"

    seeded_app.write(store)

    assert "Reported as ready" not in kinds(seeded_app)


def test_report_is_not_listed_once_its_mission_is_gone(seeded_app):
    report(seeded_app)

    seeded_app.write({"active": None, "missions": {}})

    assert listed(seeded_app) == []


@pytest.mark.parametrize("answer", ["commit", "discard"])
def test_draft_is_listed_until_it_is_answered(app, answer):
    draft_id = app.post("preview", make_plan(title="A guide")).json()["draft_id"]
    assert listed(app) == [Row("Draft", f"/agents/hermes/drafts/{draft_id}", "A guide", "")]

    app.post(answer, {"draft_id": draft_id})

    assert "Draft" not in kinds(app)


def test_a_flood_of_drafts_is_cut_short(app, monkeypatch):
    monkeypatch.setattr(needs, "MOST_OF_A_KIND", 2)
    for number in range(3):
        app.post("preview", make_plan(title=f"Plan {number}"))

    assert kinds(app) == ["Draft", "Draft"]


def test_planning_is_listed_while_it_waits_for_answers(app, memory_rig):
    memory_rig.model.says(QUESTIONS)
    planning = Planning.start(memory_rig)
    planning.settled()

    (row,) = listed(app)

    assert row.kind == "Planning"
    assert planning.id in row.url
    assert row.rest == "The agent has questions for you."


def test_chats_approval_is_listed_until_it_is_answered(app, memory_rig):
    command, _ = memory_rig.risky_command()
    memory_rig.model.says(Step(shell=command), "Left alone.")
    turn = memory_rig.send("Tidy up")
    asked = turn.until("approval")
    assert listed(app) == [Row("Approval", f"/agents/hermes/chat?c={turn.start['conversationId']}", "Tidy up", ANY)]

    assert f"{command} Approve Deny" in listed(app)[0].rest

    turn.post("answer", requestId=asked["requestId"], allow=False)
    turn.finish()

    assert listed(app) == []


def test_runs_question_is_listed_once_and_leads_to_the_run(app, memory_rig, agent_goals_only):
    memory_rig.model.says(Step(question="Which colour?"))
    run = Run.start(memory_rig)
    run.reaches("needs_you")

    assert listed(app) == [Row("Question", f"/agents/hermes/runs/{run.id}", "Finish step 1", ANY)]
    assert listed(app)[0].rest.startswith("Publish a field guide to canal wildlife Which colour?")


def test_run_is_listed_for_review_until_it_is_accepted(app, memory_rig, agent_goals_only):
    run = Run.start(memory_rig)
    run.reaches("review")
    assert kinds(app) == ["Run to review"]

    run.post("accept").raise_for_status()

    assert listed(app) == []


def test_run_at_work_needs_nobody(app, memory_rig, agent_goals_only):
    memory_rig.model.says(step := Step("One two", holds=(1,)))
    Run.start(memory_rig)

    found = listed(app)
    step.release()

    assert found == []


def test_the_most_pressing_come_first(seeded_app, memory_rig):
    memory_rig.model.says("Done.", QUESTIONS, Step(question="Which colour?"))
    report(seeded_app)
    seeded_app.post("preview", make_plan())
    Run.start(memory_rig).reaches("review")
    Planning.start(memory_rig).settled()
    memory_rig.send().until("question")

    assert kinds(seeded_app) == [
        "Question",
        "Run to review",
        "Planning",
        "Draft",
        "Reported as ready",
        "Your goal",
    ]


def test_header_and_title_count_the_needs(seeded_app):
    seeded_app.post("preview", make_plan())

    page = seeded_app.operator.get("/agents/hermes/archive").text

    assert 'Today <span class="count">2<' in page
    assert re.search(r"<title>\s*(\S+)", page)[1] == "(2)"


def test_locked_browser_is_shown_no_count(seeded_app):
    page = seeded_app.visitor.get("/agents/hermes").text

    assert "Today" not in page.partition("</header>")[0]
    assert "(1)" not in re.search(r"<title>[^<]*", page)[0]


def test_needs_are_listed_with_admin_mode_off(seeded_app, settings):
    settings.ADMIN_MODE = False

    assert kinds(seeded_app) == ["Your goal"]


def test_demo_lists_its_own_needs_and_none_of_the_operators(app, memory_rig):
    app.post("preview", make_plan(title="Private"))
    memory_rig.model.says(Step(question="Which colour?"))
    memory_rig.send("Private").until("question")

    rows = listed(app, demo=1)

    assert "Run to review" in [row.kind for row in rows]
    assert "Private" not in [row.title for row in rows]


def test_unreadable_store_leaves_the_other_needs_listed(app):
    app.post("preview", make_plan())

    app.use_sample("truncated")

    assert kinds(app) == ["Draft"]
