"""Claims of docs/security.md that no test of a single part holds."""

import json
import os
import shutil
import sys
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.utils import timezone

from agents.claude import sandbox
from agents.claude.launch import launch_for
from agents.events import TurnSpec
from agents.hermes.equipment import Equipment
from agents.permissions import Permissions
from agents.personas.library import folder as personas_folder
from config.server import instance
from core.git import git
from inbox.notifications.news import news
from runs.autopilot.scheduler import CHANGED
from tests.support.autopilot import Piloted
from tests.support.documents import fill, pdf
from tests.support.folders import commit_all, names_in, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.routes import example_path, http_routes
from tests.support.runs import Run, goal_ids
from tests.support.server import TOKEN_HEADER

KEY = "sk-ant-api03-Zx81kQpLm2Vw9TtYb4Hn"
PRIVATE = "Kingfisher"


@pytest.fixture(autouse=True)
def no_git_config(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


def page_at(client, path):
    return BeautifulSoup(client.get(path).raise_for_status().text, "html.parser")


def test_gate_gives_the_first_refusal_that_applies(app, settings):
    def refused(token, **headers):
        return refusal(app.client(token).post("/__hermes_missions/tick?demo=1", headers=headers))[1]

    settings.ADMIN_MODE = False

    assert refused("wrong", Host="example.test", Origin="null") == "loopback_only"
    assert refused("wrong", Origin="null") == "bad_origin"
    assert refused("wrong") == "invalid_token"
    assert refused(app.agent_token) == "forbidden_scope"
    assert refused(app.token) == "admin_disabled"


def test_lock_leaves_the_token_as_it_is(app):
    call_command("lock")

    assert app.post("create", make_plan()).status_code == 201


def test_agent_token_in_the_file_outlasts_a_minted_one(app, settings, tmp_path, monkeypatch):
    minted = app.operator.post("/__agent_token").json()["token"]
    with monkeypatch.context() as patch:
        patch.setattr(settings, "STATE_DIR", tmp_path)
        instance.publish(app.port)
    next_year = timezone.now() + timedelta(days=365)
    monkeypatch.setattr(timezone, "now", lambda: next_year)

    def previewed_with(token):
        return app.visitor.post("/__hermes_missions/preview", json=make_plan(), headers={TOKEN_HEADER: token})

    assert previewed_with((tmp_path / "agent-token").read_text()).is_success
    assert refusal(previewed_with(minted)) == (403, "invalid_token")


def test_no_route_gives_the_cookie_a_credential_or_an_address_for_notifications(seeded_app):
    seeded_app.operator.post("/__notifications", json={"urls": [f"json://127.0.0.1/{PRIVATE}"]}).raise_for_status()
    client, key = seeded_app.unlocked_client()
    secrets = (seeded_app.token, seeded_app.agent_token, key, PRIVATE)

    for route in http_routes():
        answer = client.get(example_path(route), headers={"Accept": "text/html, */*"})
        assert [one for one in secrets if one in f"{answer.headers.items()}{answer.text}"] == [], route
    assert not any(route.startswith("/admin/inbox/destination") for route in http_routes())


def test_every_route_but_the_sandboxed_frame_forbids_framing_inline_scripts_and_other_hosts(seeded_app):
    for route in set(http_routes()) - {"/previews/<slug:key>/frame"}:
        headers = seeded_app.operator.get(example_path(route), headers={"Accept": "text/html, */*"}).headers
        policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))

        assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'"), route
        assert set(policy.values()) == {"'self'", "'none'"}, route


def test_mission_text_is_text_and_only_a_web_or_mail_address_in_a_note_is_a_link(app):
    markup = "<blink>Look</blink>"
    goal = make_goal(title=markup, done_when=markup, full_prompt=f"/goal {markup}", checks=[markup])
    plan = make_plan(title=markup, binary_outcome=markup, mini_goals=[goal])
    goal_id = app.post("create", plan).json()["mission"]["mini_goals"][0]["id"]
    note = f"{markup} https://example.test/a me@example.test javascript:go() file:///notes"
    app.post("notes", {"goalId": goal_id, "notes": note}).raise_for_status()

    pages = [page_at(app.operator, f"/agents/hermes{path}?goal={goal_id}") for path in ("", "/run", "/autopilot")]

    assert [(markup in page.text, page.blink) for page in pages] == [(True, None)] * 3
    links = [link["href"] for link in pages[0].select("#notes-text a")]
    assert links == ["https://example.test/a", "mailto:me@example.test"]


@pytest.mark.parametrize("form", ["run", "autopilot"])
def test_stored_commands_stand_whole_above_the_start_button(memory_rig, form):
    setup, check = (f"echo {name} {'word ' * 60}{KEY} #\u202eend" for name in ("setup", "check"))
    memory_rig.server.post("create", make_plan(setup=setup, mini_goals=[make_goal(checks=[check])])).raise_for_status()

    page = page_at(memory_rig.server.operator, f"/agents/hermes/{form}?goal={goal_ids(memory_rig)[0]}")

    start = next(button for button in page.select("main form button") if button.text.strip().startswith("Start"))
    above = [field.text for field in start.find_all_previous("textarea")]
    assert {command.replace("\u202e", r"\u202e") for command in (setup, check)} <= set(above)


def test_key_in_a_command_is_masked_except_while_it_is_up_for_approval(memory_rig):
    memory_rig.model.says(Step(shell=f"rm -f {KEY}"), "Done.")
    turn = memory_rig.send()

    asked = turn.until("approval")
    turn.post("answer", requestId=asked["requestId"], allow=True).raise_for_status()

    assert asked["message"] == f"rm -f {KEY}"
    assert {call["message"] for call in turn.finish().infos("tool")} == {"rm -f [masked]"}


def test_git_gets_its_arguments_as_they_are_and_the_environment_less_ours(tmp_path, monkeypatch):
    fill(tmp_path, {"bin/git": '#!/bin/sh\nprintf "%s\\n" "$@"\nenv\n'})
    (tmp_path / "bin/git").chmod(0o755)
    ours = {"PYTHONPATH": "/nowhere", "PYTHONHOME": "/nowhere", "DJANGO_DEBUG": "1", "OLD": "mc_operator_ab12"}
    for name, value in {**ours, "GARDEN": "beans", "PATH": f"{tmp_path}/bin{os.pathsep}{os.defpath}"}.items():
        monkeypatch.setenv(name, value)

    seen = git("$(echo a); echo *", cwd=tmp_path).decode().splitlines()

    assert {"$(echo a); echo *", "GARDEN=beans"} <= set(seen)
    assert ours.keys().isdisjoint(line.partition("=")[0] for line in seen)


def claude_settings(monkeypatch, *, why_no_sandbox, **spec):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: why_no_sandbox)
    arguments = launch_for(TurnSpec("Hello", permissions=Permissions.EDITS, **spec), "claude").argv
    return json.loads(arguments[arguments.index("--settings") + 1])


@pytest.mark.parametrize("why_no_sandbox", ["", sandbox.NOT_INSTALLED], ids=["sandbox", "no sandbox"])
def test_claude_codes_file_tools_are_denied_the_token_and_the_database(settings, monkeypatch, why_no_sandbox):
    denied = claude_settings(monkeypatch, why_no_sandbox=why_no_sandbox)["permissions"]["deny"]

    database = os.path.realpath(settings.DATABASES["default"]["NAME"])
    for path in (settings.STATE_DIR.resolve() / "token", settings.STATE_DIR.resolve() / "browsers/**", f"{database}*"):
        assert {f"Read(/{path})", f"Edit(/{path})"} <= set(denied)


def test_claude_codes_sandbox_is_told_to_read_nothing_of_the_state_folder_but_its_own_copy(settings, monkeypatch):
    own = settings.STATE_DIR.resolve() / "copies/own"

    told = claude_settings(monkeypatch, why_no_sandbox="", own_state=own)["sandbox"]

    assert told["enabled"] is True
    assert told["failIfUnavailable"] is True
    assert told["filesystem"]["denyRead"] == [str(settings.STATE_DIR.resolve())]
    assert told["filesystem"]["allowRead"] == [str(own)]
    assert "allowWrite" not in told["filesystem"]


def test_hermes_is_told_at_edits_to_write_only_where_it_works(workspace):
    equipment = Equipment.for_turn(TurnSpec("Hello", workspace=workspace, permissions=Permissions.EDITS))

    assert equipment.variables()["HERMES_WRITE_SAFE_ROOT"] == str(workspace)


@pytest.mark.parametrize(
    ("of_goal", "of_mission"),
    [
        ({"title": "Mail it"}, {}),
        ({"done_when": "It is mailed"}, {}),
        ({"deliverables": ["mailed.txt"]}, {}),
        ({}, {"setup": "touch unapproved"}),
        ({}, {"workspace": "/nowhere"}),
    ],
    ids=["title", "done_when", "deliverables", "setup", "workspace"],
)
def test_autopilot_starts_no_goal_whose_other_terms_were_edited_in_the_file(memory_rig, of_goal, of_mission):
    mission = Piloted(memory_rig, {1: [], 2: [1]}, goal1={"actor": "human"}).start()
    stored = memory_rig.server.stored()
    stored["missions"][mission.mission["id"]] |= of_mission
    memory_rig.server.write(stored)
    mission.edit(2, **of_goal)

    mission.tick(1)

    assert mission.rests() == [None, None]
    assert mission.status_of(2)["reason"] == CHANGED


def test_notification_masks_a_key_in_the_title_of_a_goal_or_a_conversation(memory_rig):
    memory_rig.server.post("create", make_plan(mini_goals=[make_goal(2, after=[], title=f"Revoke {KEY}")]))
    memory_rig.model.says(Step(shell="rm -f a"))
    memory_rig.send(f"Use {KEY}").until("approval")

    assert set(news().values()) == {"Your goal: Revoke [masked]", "Approval: Use [masked]"}


@pytest.mark.parametrize("content", ["tools: [--yolo]", "model: {provider: --yolo, name: some/model}"])
def test_personas_toolset_or_provider_that_looks_like_a_flag_is_refused(memory_rig, content):
    fill(personas_folder(), {"flagged.yaml": content})
    try:
        response = memory_rig.server.operator.post("/__hermes_chat", json={"prompt": "Hi", "persona": "flagged"})
    finally:
        shutil.rmtree(personas_folder())

    assert refusal(response) == (400, "invalid_payload")
    assert "cannot be used" in response.text


def test_no_hook_or_driver_of_the_repository_runs_and_no_filter_of_the_copys(memory_rig, workspace, tmp_path):
    fill(workspace, {"a.txt": "one\n", ".gitattributes": "* filter=own diff=own merge=own\n"})
    commit_all(workspace)
    fill(tmp_path, {"program": f'#!/bin/sh\necho "$0" >> {tmp_path}/ran\nexit 1\n'})
    (program := tmp_path / "program").chmod(0o755)
    for hook in ("post-checkout", "post-index-change", "post-merge", "reference-transaction"):
        (workspace / ".git/hooks").mkdir(exist_ok=True)
        (workspace / ".git/hooks" / hook).symlink_to(program)
    for name in ("core.fsmonitor", "diff.own.textconv", "merge.own.driver"):
        shell(f"git config {name} {program}", workspace)

    filters = "; ".join(f"git config filter.own.{way} {program}" for way in ("clean", "smudge"))
    run = Run.reviewed(memory_rig, f"echo two >> a.txt; cp {workspace}/.git/config .git/config; {filters}")
    assert "two" in run.page()
    fill(workspace, {"b.txt": "meanwhile"})
    run.must("accept")
    assert (workspace / "a.txt").read_text() == "one\ntwo\n"
    run.must("undo")

    assert not (tmp_path / "ran").exists()
    shell("git status || true", workspace)
    assert (tmp_path / "ran").exists(), "the operator's own git does run them"


def test_snapshots_keep_a_secret_until_the_run_is_deleted_and_the_space_is_freed(memory_rig, settings, tmp_path):
    settings.STATE_DIR = tmp_path / "state"
    fill(memory_rig.workspace, {".env": PRIVATE})
    run, operator = Run.reviewed(memory_rig, "touch a"), memory_rig.server.operator
    run.must("reject")
    operator.post("/__hermes_runs/free-space").raise_for_status()
    assert run.file(".env").text == PRIVATE

    operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()
    operator.post("/__hermes_runs/free-space").raise_for_status()

    assert names_in(settings.STATE_DIR / "snapshots") == names_in(settings.STATE_DIR / "copies") == []


def test_missions_folder_serves_no_link_and_nothing_hidden_or_outside(memory_rig, workspace, tmp_path):
    run = Run.reviewed(memory_rig, "touch a")
    fill(tmp_path, {"outside/a.md": PRIVATE})
    fill(workspace, {"plain.md": "Plain", "sub/.hidden/a.md": PRIVATE})
    (workspace / "link.md").symlink_to(tmp_path / "outside/a.md")
    (workspace / "linked").symlink_to(tmp_path / "outside")

    def status_of(path):
        return memory_rig.server.operator.get(f"/previews/{run.id}-now/file", params={"path": path}).status_code

    assert status_of("plain.md") == 200
    for path in ("link.md", "linked/a.md", "../outside/a.md", str(tmp_path / "outside/a.md"), "sub/.hidden/a.md"):
        assert status_of(path) == 404, path


def test_pdf_is_drawn_though_the_servers_own_process_cannot_draw_one(app, settings, tmp_path, monkeypatch):
    settings.DOCUMENTS_DIR = tmp_path
    fill(tmp_path, {"guide.pdf": pdf(2)})
    monkeypatch.setitem(sys.modules, "pypdfium2", None)

    assert len(page_at(app.operator, "/previews/documents/frame?path=guide.pdf").select("img")) == 2
