"""Stores as other dashboards, agents and editors write them."""

import pytest

from missions import briefings
from tests.support.http import refusal
from tests.support.instance import SAMPLES
from tests.support.plans import SEEDS, make_plan, sample, seed_goal


def progress(mission):
    return sum(goal["status"] == "done" for goal in mission["mini_goals"]), len(mission["mini_goals"])


def copy_texts(app):
    goals = app.missions()["mission"]["mini_goals"]
    return [app.operator.get(f"/__hermes_missions/goal?id={goal['id']}").json()["copy_text"] for goal in goals]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_reading_never_changes_the_file(app, path):
    app.use_sample(path.stem)
    before = app.file.stat().st_mtime_ns

    for page in ("/__hermes_missions", "/agents/hermes", "/agents/hermes/archive", "/admin/missions/goalrow/"):
        assert app.operator.get(page).status_code == (409 if path.stem == "truncated" else 200)
    assert (app.file.read_bytes(), app.file.stat().st_mtime_ns) == (path.read_bytes(), before)


def test_older_dashboard(seeded_app):
    mission, texts = seeded_app.missions()["mission"], copy_texts(seeded_app)

    assert (mission["schema_version"], progress(mission)) == (1, (1, 4))
    assert [len(briefings.parse(texts[index]).sections) for index in (1, 3)] == [8, 8]
    assert texts[2].startswith("/goal Task: Draft packet labels.")


def test_versioned(app):
    app.use_sample("versioned")
    answer = app.missions()

    assert (answer["active"], answer["total"], progress(answer["mission"])) == (SEEDS, 2, (1, 4))


def test_cleared(app):
    app.use_sample("cleared")
    answer = app.missions()

    assert (answer["active"], answer["mission"], answer["warnings"]) == (None, None, [])
    assert [progress(mission) for mission in answer["missions"]] == [(1, 3), (2, 2)]


def test_no_prompts(app):
    app.use_sample("no-prompts")
    mission = app.missions()["mission"]

    assert progress(mission) == (1, 4)
    for goal, text in zip(mission["mini_goals"], copy_texts(app), strict=True):
        wanted = (goal["title"], goal["done_when"], mission["title"], mission["binary_outcome"], "30 June 2026")
        for part in (*wanted, f"goal {goal['num']} of 4"):
            assert part in text
        assert text.startswith("/goal ") is (goal["actor"] == "hermes")


def test_prompt_variants(app):
    app.use_sample("prompt-variants")
    first, *others = copy_texts(app)
    second, third, fourth = map(briefings.parse, others)

    assert first.startswith("/goal Outline")
    assert first.count("/goal") == 1
    assert (second.lead_in, second.missing_labels) == ("Bring water.", [])
    assert second.sections[2].text == "Friday 18:30, spare room."
    assert (third.lead_in.count("\n"), third.sections) == (1, ())
    assert [section.label for section in fourth.sections] == ["Headline", "Why this matters", "Time-box"]


def test_edited_by_agent(app):
    app.use_sample("edited-by-agent")
    goals = app.missions()["mission"]["mini_goals"]
    for goal in goals:
        app.post("tick", {"goalId": goal["id"], "done": True})
    assert progress(app.missions()["mission"]) == (4, 4)
    app.post("create", make_plan())
    app.post("clear", {"confirm": "clear"})

    stored = app.stored()
    mission = stored["missions"]["mission-1780559100900"]
    assert [goal["num"] for goal in goals] == [goal["num"] for goal in mission["mini_goals"]] == [1, 2, 9, 3]
    assert stored["x_top_level"] is True
    assert (mission["target_repo"], mission["verify_cmd"]) == ("C:\\work\\rota", "make check")
    assert mission["mini_goals"][1]["x_note"] == {"keep": ["me"]}


@pytest.mark.parametrize(
    ("name", "skipped"),
    [("active-lacks-goals", ["mission-1777882500125"]), ("dangling-pointer", ["stray-text", "stray-null"])],
)
def test_faulty_entries_are_named_and_survive(app, name, skipped):
    app.use_sample(name)
    answer = app.missions()
    app.post("create", make_plan())

    assert (answer["active"], answer["total"]) == (None, 1)
    for key in skipped:
        assert any(f'Skipped the entry "{key}"' in warning for warning in answer["warnings"])
        assert app.stored()["missions"][key] == sample(name)["missions"][key]


def test_saved_on_windows(app):
    app.use_sample("saved-on-windows")
    mission = app.missions()["mission"]
    app.post("clear", {"confirm": "clear"})

    assert (mission["title"], progress(mission)) == ("Stage café quiz night for eight teams", (1, 3))
    assert app.file.read_bytes().startswith(b'{\n  "active": null,\n')
    assert "café".encode() in app.file.read_bytes()


def test_truncated(app):
    draft_id = app.post("preview", make_plan()).json()["draft_id"]
    app.use_sample("truncated")
    writes = {
        "create": make_plan(),
        "commit": {"draft_id": draft_id},
        "tick": {"goalId": seed_goal(1)},
        "set-active": {"missionId": SEEDS},
        "clear": {"confirm": "clear"},
    }

    assert "line 66" in app.missions()["error"]
    for route, body in writes.items():
        assert refusal(app.post(route, body)) == (409, "store_unreadable")
    assert app.file.read_bytes() == (SAMPLES / "truncated.json").read_bytes()
