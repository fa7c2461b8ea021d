import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, make_goal, make_plan


def with_goal(**fields):
    return make_plan(mini_goals=[make_goal(1), make_goal(2), make_goal(3, **fields)])


def pending(app):
    return [draft["draft_id"] for draft in app.operator.get("/__hermes_missions/drafts").json()["drafts"]]


def test_preview_stores_a_draft_and_never_writes_the_file(app):
    answer = app.agent.post("/__hermes_missions/preview", json=make_plan(2)).json()

    assert answer["ok"] is True
    assert answer["preview"] is True
    assert pending(app) == [answer["draft_id"]]
    assert {"field": "mini_goals", "code": "goal_count"}.items() <= answer["warnings"][0].items()
    assert not app.file.exists()


def test_commit_activates_and_keeps_the_mission_before_it(seeded_app):
    draft_id = seeded_app.post("preview", make_plan()).json()["draft_id"]

    response = seeded_app.post("commit", {"draft_id": draft_id})

    mission = response.json()["mission"]
    assert (response.status_code, pending(seeded_app)) == (201, [])
    assert seeded_app.stored()["active"] == mission["id"]
    assert list(seeded_app.stored()["missions"]) == [SEEDS, mission["id"]]
    assert [goal.pop("ready") for goal in mission["mini_goals"]] == [True, False, False, False]
    assert seeded_app.stored()["missions"][mission["id"]] == mission


def test_draft_committed_again_answers_the_same_and_changes_nothing(app):
    body = {"draft_id": app.post("preview", make_plan()).json()["draft_id"]}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: app.post("commit", body), range(4)))
    app.post("clear", {"confirm": "clear"})
    answers.append(app.post("commit", body))
    # As if the server had died between saving the mission and marking the draft.
    app.sql("UPDATE missions_draft SET committed_at = NULL")
    answers.append(app.post("commit", body))

    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert (app.missions()["total"], app.missions()["active"]) == (1, None)
    assert app.activity() == [("preview", "rest"), ("commit", "rest"), ("clear", "rest")]


def test_previewed_mission_can_be_committed_whole(app):
    previewed = app.post("preview", make_plan()).json()["mission"]

    mission = app.post("commit", {"mission": {**previewed, "title": "Edited"}}).json()["mission"]

    assert (mission["title"], pending(app)) == ("Edited", [])


def test_the_server_makes_ids_numbers_statuses_and_dates(seeded_app):
    goal = make_goal(id="mine", num=9, status="done", actor=" Claude-Code ", estimate=None, checks=["make test"])
    plan = {"title": "T", "id": SEEDS, "created_at": "1999-01-01", "mini_goals": [goal, make_goal(actor="ME")]}

    mission = seeded_app.post("create", plan).json()["mission"]

    first, second = mission["mini_goals"]
    assert (mission["deadline_days"], seeded_app.missions()["total"]) == (28, 2)
    assert not mission["created_at"].startswith("1999")
    assert (first["id"], first["num"], first["status"]) == (f"g-{mission['id']}-1", 1, "queued")
    assert (first["actor"], first["estimate"], first["checks"], second["actor"]) == (
        "hermes",
        "",
        ["make test"],
        "human",
    )


def test_plan_at_every_limit_is_stored_uncut(app):
    goal = make_goal(title="é" * 200, done_when="d" * 500, estimate="e" * 80, checks=["c" * 500] * 10)
    goal["full_prompt"] = "🌱\r\n" * 1999 + "🌱🌱"
    plan = make_plan(title="t" * 200, binary_outcome="o" * 500, deadline_days=365, mini_goals=[goal] * 10)

    goals = app.post("create", plan).json()["mission"]["mini_goals"]

    assert [len(goal["full_prompt"]) for goal in goals] == [4000] * 10


@pytest.mark.parametrize("route", ["preview", "create"])
@pytest.mark.parametrize(
    ("plan", "field"),
    [
        (make_plan(title=" "), "title"),
        (make_plan(title="t" * 201), "title"),
        (make_plan(title=7), "title"),
        (make_plan(title="a\0b"), "title"),
        (make_plan(binary_outcome="o" * 501), "binary_outcome"),
        *((make_plan(deadline_days=days), "deadline_days") for days in (0, 366, 7.5, True, "soon")),
        *((make_plan(mini_goals=goals), "mini_goals") for goals in ([], None, {}, [make_goal()] * 11)),
        *((make_plan(mini_goals=[make_goal(), other]), "mini_goals.1") for other in ("text", None)),
        (with_goal(title=""), "mini_goals.2.title"),
        (with_goal(actor="robot"), "mini_goals.2.actor"),
        (with_goal(actor=None), "mini_goals.2.actor"),
        (with_goal(done_when="d" * 501), "mini_goals.2.done_when"),
        (with_goal(full_prompt="p" * 4001), "mini_goals.2.full_prompt"),
        (with_goal(estimate="e" * 81), "mini_goals.2.estimate"),
        (with_goal(checks=["true"] * 11), "mini_goals.2.checks"),
        (with_goal(checks="true"), "mini_goals.2.checks"),
        (with_goal(checks=["true", "c" * 501]), "mini_goals.2.checks.1"),
    ],
)
def test_plan_past_a_hard_limit_names_the_field_and_changes_nothing(app, route, plan, field):
    response = app.post(route, plan)

    assert refusal(response) == (400, "invalid_payload")
    assert list(response.json()["fields"]) == [field]
    assert not app.file.exists()
    assert pending(app) == []


def test_commit_needs_exactly_one_known_thing(app):
    assert refusal(app.post("commit", {})) == (400, "invalid_payload")
    assert refusal(app.post("commit", {"draft_id": "1", "mission": make_plan()})) == (400, "invalid_payload")
    assert refusal(app.post("commit", {"draft_id": "nope"})) == (404, "not_found")
    assert refusal(app.post("commit", {"mission": make_plan(11)})) == (400, "invalid_payload")


def test_discard_drops_a_draft(app):
    body = {"draft_id": app.post("preview", make_plan()).json()["draft_id"]}

    assert app.post("discard", body).json() == {"ok": True}
    assert refusal(app.post("commit", body)) == (404, "not_found")


def test_drafts_are_private(app):
    app.post("preview", make_plan())

    assert "canal wildlife" in app.operator.get("/agents/hermes").text
    assert "canal wildlife" not in app.visitor.get("/agents/hermes").text
    assert "canal wildlife" not in app.operator.get("/agents/hermes?demo=1").text


def test_a_previewed_mission_committed_again_adds_nothing(app):
    mission = app.post("preview", make_plan()).json()["mission"]

    answers = [app.post("commit", {"mission": mission}).json() for _ in range(2)]

    assert answers[0] == answers[1]
    assert app.missions()["total"] == 1


def test_a_body_sent_in_chunks_is_read(server):
    chunks = iter([json.dumps(make_plan()).encode()])

    assert server.operator.post("/__hermes_missions/create", content=chunks).status_code == 201


def test_a_title_that_cannot_be_seen_is_blank(app):
    assert app.post("create", make_plan(title="\u200b")).json()["fields"] == {"title": "Fill this in."}
