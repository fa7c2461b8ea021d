"""Stores as other dashboards, agents and editors write them."""

import pytest

from missions import briefings
from tests.support.http import refusal
from tests.support.instance import SAMPLES
from tests.support.plans import SEEDS, make_plan, sample, seed_goal


def progress(mission):
    return sum(goal["status"] == "done" for goal in mission["mini_goals"]), len(mission["mini_goals"])


def copy_texts(server):
    goals = server.missions()["mission"]["mini_goals"]
    return [server.operator.get(f"/__hermes_missions/goal?id={goal['id']}").json()["copy_text"] for goal in goals]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_reading_never_changes_the_file(server, path):
    server.use_sample(path.stem)
    before = server.file.stat().st_mtime_ns

    for page in ("/__hermes_missions", "/agents/hermes", "/agents/hermes/archive", "/admin/missions/goalrow/"):
        assert server.operator.get(page).status_code == (409 if path.stem == "truncated" else 200)
    assert (server.file.read_bytes(), server.file.stat().st_mtime_ns) == (path.read_bytes(), before)


def test_older_dashboard(seeded):
    mission, texts = seeded.missions()["mission"], copy_texts(seeded)

    assert (mission["schema_version"], progress(mission)) == (1, (1, 4))
    assert [len(briefings.parse(texts[index]).sections) for index in (1, 3)] == [8, 8]
    assert texts[2].startswith("/goal Task: Draft packet labels.")


def test_versioned(server):
    server.use_sample("versioned")
    answer = server.missions()

    assert (answer["active"], answer["total"], progress(answer["mission"])) == (SEEDS, 2, (1, 4))


def test_cleared(server):
    server.use_sample("cleared")
    answer = server.missions()

    assert (answer["active"], answer["mission"], answer["warnings"]) == (None, None, [])
    assert [progress(mission) for mission in answer["missions"]] == [(1, 3), (2, 2)]


def test_no_prompts(server):
    server.use_sample("no-prompts")
    mission = server.missions()["mission"]

    assert progress(mission) == (1, 4)
    for goal, text in zip(mission["mini_goals"], copy_texts(server), strict=True):
        wanted = (goal["title"], goal["done_when"], mission["title"], mission["binary_outcome"], "30 June 2026")
        assert all(part in text for part in (*wanted, f"goal {goal['num']} of 4"))
        assert text.startswith("/goal ") is (goal["actor"] == "hermes")


def test_prompt_variants(server):
    server.use_sample("prompt-variants")
    first, *others = copy_texts(server)
    second, third, fourth = map(briefings.parse, others)

    assert first.startswith("/goal Outline")
    assert first.count("/goal") == 1
    assert (second.lead_in, second.missing_labels) == ("Bring water.", [])
    assert second.sections[2].text == "Friday 18:30, spare room."
    assert (third.lead_in.count("\n"), third.sections) == (1, ())
    assert [section.label for section in fourth.sections] == ["Headline", "Why this matters", "Time-box"]


def test_edited_by_agent(server):
    server.use_sample("edited-by-agent")
    goals = server.missions()["mission"]["mini_goals"]
    for goal in goals:
        server.post("tick", {"goalId": goal["id"], "done": True})
    assert progress(server.missions()["mission"]) == (4, 4)
    server.post("create", make_plan())
    server.post("clear", {"confirm": "clear"})

    stored = server.stored()
    mission = stored["missions"]["mission-1780559100900"]
    assert [goal["num"] for goal in goals] == [goal["num"] for goal in mission["mini_goals"]] == [1, 2, 9, 3]
    assert stored["x_top_level"] is True
    assert (mission["target_repo"], mission["verify_cmd"]) == ("C:\\work\\rota", "make check")
    assert mission["mini_goals"][1]["x_note"] == {"keep": ["me"]}


@pytest.mark.parametrize(
    ("name", "skipped"),
    [("active-lacks-goals", ["mission-1777882500125"]), ("dangling-pointer", ["stray-text", "stray-null"])],
)
def test_faulty_entries_are_named_and_survive(server, name, skipped):
    server.use_sample(name)
    answer = server.missions()
    server.post("create", make_plan())

    assert (answer["active"], answer["total"]) == (None, 1)
    for key in skipped:
        assert any(f'Skipped the entry "{key}"' in warning for warning in answer["warnings"])
        assert server.stored()["missions"][key] == sample(name)["missions"][key]


def test_saved_on_windows(server):
    server.use_sample("saved-on-windows")
    mission = server.missions()["mission"]
    server.post("clear", {"confirm": "clear"})

    assert (mission["title"], progress(mission)) == ("Stage café quiz night for eight teams", (1, 3))
    assert server.file.read_bytes().startswith(b'{\n  "active": null,\n')
    assert "café".encode() in server.file.read_bytes()


def test_truncated(server):
    draft_id = server.post("preview", make_plan()).json()["draft_id"]
    server.use_sample("truncated")
    writes = {
        "create": make_plan(),
        "commit": {"draft_id": draft_id},
        "tick": {"goalId": seed_goal(1)},
        "set-active": {"missionId": SEEDS},
        "clear": {"confirm": "clear"},
    }

    assert "line 66" in server.missions()["error"]
    for route, body in writes.items():
        assert refusal(server.post(route, body)) == (409, "store_unreadable")
    assert server.file.read_bytes() == (SAMPLES / "truncated.json").read_bytes()
