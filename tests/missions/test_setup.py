"""A mission's set-up command is stored, shown and carried along, and never run."""

import pytest

from missions.plans.limits import LIMITS
from tests.support.http import refusal
from tests.support.plans import SEEDS, make_plan, sample

EDIT = "/__hermes_missions/edit"


def create(app, setup="npm ci"):
    return app.post("create", make_plan(setup=setup)).json()["mission"]


def edit(app, **fields):
    return app.post("edit", {"version": app.operator.get(EDIT).json()["version"], **fields})


def test_it_is_shown_and_stored_without_being_run(app, tmp_path):
    command = f"touch {tmp_path}/<ran>"
    previewed = app.post("preview", make_plan(setup=command)).json()
    page = app.operator.get(f"/agents/hermes/drafts/{previewed['draft_id']}").text
    mission = app.post("commit", {"draft_id": previewed["draft_id"]}).json()["mission"]

    assert f"touch {tmp_path}/&lt;ran&gt;" in page
    assert mission["setup"] == command
    assert app.stored()["missions"][mission["id"]]["setup"] == command
    assert not (tmp_path / "<ran>").exists()


@pytest.mark.parametrize("setup", ["", " ", None])
def test_an_empty_one_is_left_out(app, setup):
    assert "setup" not in create(app, setup)


@pytest.mark.parametrize("setup", ["x" * (LIMITS.check + 1), ["npm ci"], 5])
def test_a_bad_one_is_refused(seeded_app, setup):
    for answer in (seeded_app.post("preview", make_plan(setup=setup)), edit(seeded_app, setup=setup)):
        assert refusal(answer) == (400, "invalid_payload")
        assert list(answer.json()["fields"]) == ["setup"]


def test_an_edit_keeps_changes_or_removes_it(app):
    create(app)

    assert edit(app, title="Renamed").json()["mission"]["setup"] == "npm ci"
    assert edit(app, setup="make").json()["mission"]["setup"] == "make"
    assert app.operator.get(EDIT).json()["setup"] == "make"
    assert "setup" not in edit(app, setup="").json()["mission"]


def test_the_export_reads_back_as_a_plan(app):
    create(app)
    exported = app.operator.get("/__hermes_missions/export?format=json").json()

    assert app.post("preview", exported).json()["mission"]["setup"] == "npm ci"


def test_a_key_in_it_is_masked_for_an_agent(app):
    key = "sk-ant-api03-" + "a1B2" * 12
    create(app, f"KEY={key} npm ci")

    shown = app.agent.get("/__hermes_missions").json()["mission"]["setup"]

    assert key not in shown
    assert shown.endswith("npm ci")


def test_an_unreadable_one_gives_a_warning_and_stays_in_the_file(app):
    store = sample("older-dashboard")
    store["missions"][SEEDS]["setup"] = ["npm", "ci"]
    app.write(store)

    assert "setup" not in edit(app, title="Renamed").json()["mission"]
    assert "setup is not text" in app.missions()["warnings"][0]
    assert app.stored()["missions"][SEEDS]["setup"] == ["npm", "ci"]
