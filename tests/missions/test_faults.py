"""When the log or the file is at fault, the caller is told the truth."""

import json

import pytest

from core.caller import Caller, Role
from missions.services.drafts import draft_edit
from missions.store import disk, repository
from tests.support.http import refusal
from tests.support.plans import make_plan, make_store


def test_drafts_edit_is_kept_though_the_activity_log_fails(app, request):
    draft_id = app.post("preview", make_plan()).json()["draft_id"]
    app.sql("CREATE TRIGGER full BEFORE INSERT ON missions_activity BEGIN SELECT RAISE(FAIL, 'disk full'); END")
    request.addfinalizer(lambda: app.sql("DROP TRIGGER full"))

    draft_edit(draft_id=draft_id, plan=make_plan(title="Edited"), caller=Caller(Role.OPERATOR))

    assert [one["mission"]["title"] for one in app.operator.get("/__hermes_missions/drafts").json()["drafts"]] == [
        "Edited"
    ]


@pytest.fixture
def dangling(app, tmp_path):
    app.file.symlink_to(tmp_path / "unmounted/missions.json")


def test_link_whose_target_has_gone_is_an_error_and_no_write_replaces_it(app, dangling):
    listed = app.operator.get("/__hermes_missions")

    assert refusal(listed) == (409, "store_unreadable")
    assert "which is gone" in listed.json()["error"]
    assert refusal(app.post("create", make_plan())) == (409, "store_unreadable")


def test_starting_afresh_keeps_such_a_link_aside(app, dangling):
    set_aside = app.post("start-afresh").json()["set_aside"]

    assert app.file.with_name(set_aside).is_symlink()
    assert app.missions()["total"] == 0


@pytest.mark.parametrize("lacking", [(), ("schema_version", "image_path")], ids=["current", "not upgraded"])
def test_mission_can_be_deleted_from_a_compact_file_at_the_limit(app, monkeypatch, lacking):
    store = make_store(200)
    for mission in store["missions"].values():
        for name in lacking:
            mission.pop(name, None)
    app.write(data := json.dumps(store, separators=(",", ":")).encode())
    for module in (disk, repository):
        monkeypatch.setattr(module, "MAX_BYTES", len(data))
    archived = next(key for key in store["missions"] if key != store["active"])

    assert app.post("delete", {"missionId": archived, "confirm": True}).json() == {"ok": True}
    assert app.missions()["total"] == 199
