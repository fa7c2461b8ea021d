"""Roundabout ways to the operator's files and secrets."""

import fnmatch

import pytest

from agents.claude import path_rules
from agents.events import TurnSpec
from inbox.notifications.news import news
from tests.support.autopilot import Piloted, writing
from tests.support.documents import fill
from tests.support.folders import commit_all, names_in
from tests.support.model import Step
from tests.support.runs import Run


@pytest.fixture(autouse=True)
def no_git_config(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


def test_repository_that_the_agent_makes_has_no_program_run_for_it(memory_rig, tmp_path):
    """A sparse index whose tree is missing makes `git ls-files` fetch, with the program that the settings name."""
    script = f"""
        mkdir inner; cd inner; git init -q; mkdir a b; echo 1 > a/f; echo 2 > b/f; git add .
        git -c user.name=t -c user.email=t@example.test commit -qm first
        git sparse-checkout set --cone --sparse-index a
        tree=$(git rev-parse HEAD:b); rm -f .git/objects/$(echo $tree | cut -c1-2)/$(echo $tree | cut -c3-)
        git config remote.origin.url .; git config remote.origin.promisor true
        git config remote.origin.uploadpack 'touch {tmp_path}/ran; false'
        test -e {tmp_path}/ran || touch {tmp_path}/not-by-the-agent
    """
    memory_rig.model.says(Step(shell=script), "Done.")

    Run.start(memory_rig, place="copy").leaves("running")

    assert (tmp_path / "not-by-the-agent").exists()
    assert not (tmp_path / "ran").exists()


def test_cookie_cannot_download_the_token_from_a_state_folder_inside_the_missions(memory_rig, workspace, settings):
    server = memory_rig.server
    settings.STATE_DIR = workspace / "Library/mission-control"
    fill(settings.STATE_DIR, {"token": server.token})
    run = Run.reviewed(memory_rig, "touch a")
    with_cookie, _ = server.unlocked_client()

    got = with_cookie.get(f"/previews/{run.id}-now/file", params={"path": "Library/mission-control/token"})

    assert server.token not in got.text


def test_included_file_is_not_written_through_a_link_of_unaccepted_work(memory_rig, workspace, tmp_path):
    fill(workspace, {".gitignore": ".env\n", ".worktreeinclude": ".env\n", "conf/a": "a", "conf/.env": "KEY"})
    commit_all(workspace)
    (outside := tmp_path / "outside").mkdir()
    mission = Piloted(memory_rig, {1: [], 2: [1]})
    mission.crew.first(1, writing(1, f"touch 1.txt; rm -r conf; ln -s {outside} conf"))

    mission.start().rests()

    assert names_in(outside) == []


def test_rule_from_a_copy_does_not_hold_in_the_operators_folder(memory_rig, workspace):
    fill(workspace, {"data/precious": "kept"})
    memory_rig.model.answers_by(lambda asked: "Done." if asked.messages[-1][0] == "tool" else Step(shell="rm -r data"))
    first = Run.start(memory_rig, yolo=False, place="copy")
    first.must("answer", requestId=first.reaches("needs_you")["requests"][0]["requestId"], allow=True, always=True)
    first.reaches("review")

    Run.start(memory_rig, goal=3, yolo=False, place="folder").leaves("running")

    assert (workspace / "data/precious").exists()


def test_memory_page_hides_our_token(app, settings, tmp_path):
    settings.HERMES_HOME = tmp_path
    fill(tmp_path, {"memories/MEMORY.md": f"The board is at {app.unlock_url}"})

    assert app.token not in app.unlocked_client()[0].get("/agents/hermes/memory").text


def test_claude_codes_file_tools_are_denied_the_databases_backups(settings):
    denied = path_rules.rules_for(TurnSpec("Hello"))["deny"]
    backup = settings.STATE_DIR.resolve() / "database-backups/20250101-000000-000000.sqlite3"

    assert any(fnmatch.fnmatch(f"Read(/{backup})", rule) for rule in denied)


def test_notification_masks_a_key_that_the_title_cuts(memory_rig):
    for words in range(8, 20):
        memory_rig.model.says(Step(shell="rm -f a"))
        turn = memory_rig.send(f"{'word ' * words}Zx81kQpLm2Vw9TtYb4HnZx81kQpLm2Vw9TtYb4Hn")
        turn.until("approval")
        assert [line for line in news().values() if "Zx81kQpLm2Vw9TtYb4Hn" in line] == []
        turn.post("stop")
        turn.finish()


@pytest.mark.parametrize("url", ["json://[s3cret", "json://127.0.0.1:x/s3cret", "json://127.0.0.1/s3cret?method=x"])
def test_malformed_address_is_not_logged(app, url, caplog):
    response = app.operator.post("/__notifications", json={"urls": [url]})

    assert response.status_code != 500
    assert "s3cret" not in response.text + caplog.text
