import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.http import refusal
from tests.support.plans import SEEDS, make_goal, make_plan


def with_goal(**fields):
    return make_plan(mini_goals=[make_goal(1), make_goal(2), make_goal(3, **fields)])


def pending(server):
    return [draft["draft_id"] for draft in server.operator.get("/__hermes_missions/drafts").json()["drafts"]]


def test_preview_stores_a_draft_and_never_writes_the_file(server):
    answer = server.agent.post("/__hermes_missions/preview", json=make_plan(2)).json()

    assert (answer["ok"], answer["preview"], pending(server)) == (True, True, [answer["draft_id"]])
    assert {"field": "mini_goals", "code": "goal_count"}.items() <= answer["warnings"][0].items()
    assert not server.file.exists()


def test_commit_activates_and_keeps_the_mission_before_it(seeded):
    draft_id = seeded.post("preview", make_plan()).json()["draft_id"]

    response = seeded.post("commit", {"draft_id": draft_id})

    mission = response.json()["mission"]
    assert (response.status_code, pending(seeded)) == (201, [])
    assert seeded.stored()["active"] == mission["id"]
    assert list(seeded.stored()["missions"]) == [SEEDS, mission["id"]]
    assert seeded.stored()["missions"][mission["id"]] == mission


def test_draft_committed_again_answers_the_same_and_changes_nothing(server):
    body = {"draft_id": server.post("preview", make_plan()).json()["draft_id"]}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: server.post("commit", body), range(4)))
    server.post("clear", {"confirm": "clear"})
    answers.append(server.post("commit", body))
    # As if the server had died between saving the mission and marking the draft.
    server.sql("UPDATE missions_draft SET committed_at = NULL")
    answers.append(server.post("commit", body))

    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert (server.missions()["total"], server.missions()["active"]) == (1, None)
    assert server.activity() == [("preview", "rest"), ("commit", "rest"), ("clear", "rest")]


def test_previewed_mission_can_be_committed_whole(server):
    previewed = server.post("preview", make_plan()).json()["mission"]

    mission = server.post("commit", {"mission": {**previewed, "title": "Edited"}}).json()["mission"]

    assert (mission["title"], pending(server)) == ("Edited", [])


def test_the_server_makes_ids_numbers_statuses_and_dates(seeded):
    goal = make_goal(id="mine", num=9, status="done", actor=" Claude-Code ", estimate=None, checks=["make test"])
    plan = {"title": "T", "id": SEEDS, "created_at": "1999-01-01", "mini_goals": [goal, make_goal(actor="ME")]}

    mission = seeded.post("create", plan).json()["mission"]

    first, second = mission["mini_goals"]
    assert (mission["deadline_days"], seeded.missions()["total"]) == (28, 2)
    assert not mission["created_at"].startswith("1999")
    assert (first["id"], first["num"], first["status"]) == (f"g-{mission['id']}-1", 1, "queued")
    assert (first["actor"], first["estimate"], first["checks"], second["actor"]) == (
        "hermes",
        "",
        ["make test"],
        "human",
    )


def test_plan_at_every_limit_is_stored_uncut(server):
    goal = make_goal(title="é" * 200, done_when="d" * 500, estimate="e" * 80, checks=["c" * 500] * 10)
    goal["full_prompt"] = "🌱\r\n" * 1999 + "🌱🌱"
    plan = make_plan(title="t" * 200, binary_outcome="o" * 500, deadline_days=365, mini_goals=[goal] * 10)

    goals = server.post("create", plan).json()["mission"]["mini_goals"]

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
def test_plan_past_a_hard_limit_names_the_field_and_changes_nothing(server, route, plan, field):
    response = server.post(route, plan)

    assert refusal(response) == (400, "invalid_payload")
    assert list(response.json()["fields"]) == [field]
    assert (server.file.exists(), pending(server)) == (False, [])


def test_commit_needs_exactly_one_known_thing(server):
    assert refusal(server.post("commit", {})) == (400, "invalid_payload")
    assert refusal(server.post("commit", {"draft_id": "1", "mission": make_plan()})) == (400, "invalid_payload")
    assert refusal(server.post("commit", {"draft_id": "nope"})) == (404, "not_found")
    assert refusal(server.post("commit", {"mission": make_plan(11)})) == (400, "invalid_payload")


def test_discard_drops_a_draft(server):
    body = {"draft_id": server.post("preview", make_plan()).json()["draft_id"]}

    assert server.post("discard", body).json() == {"ok": True}
    assert refusal(server.post("commit", body)) == (404, "not_found")


def test_drafts_survive_a_restart_and_are_private(own_server):
    server = own_server().start()
    draft_id = server.post("preview", make_plan()).json()["draft_id"]
    server.stop()
    server.start()

    assert pending(server) == [draft_id]
    assert "canal wildlife" in server.operator.get("/agents/hermes").text
    assert "canal wildlife" not in server.visitor.get("/agents/hermes").text
    assert "canal wildlife" not in server.operator.get("/agents/hermes?demo=1").text


def test_a_previewed_mission_committed_again_adds_nothing(server):
    mission = server.post("preview", make_plan()).json()["mission"]

    answers = [server.post("commit", {"mission": mission}).json() for _ in range(2)]

    assert answers[0] == answers[1]
    assert server.missions()["total"] == 1


def test_a_body_sent_in_chunks_is_read(server):
    chunks = iter([json.dumps(make_plan()).encode()])

    assert server.operator.post("/__hermes_missions/create", content=chunks).status_code == 201


def test_a_title_that_cannot_be_seen_is_blank(server):
    assert server.post("create", make_plan(title="\u200b")).json()["fields"] == {"title": "Fill this in."}
