"""What each level holds each real agent to."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from agents.claude import sandbox
from tests.support.confinement import break_bubblewrap
from tests.support.documents import fill
from tests.support.folders import commit_all
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, request_run

needs_the_sandbox = pytest.mark.skipif(bool(sandbox.why_unavailable()), reason=sandbox.why_unavailable())


def at_edits(rig, *steps, goal=1, **fields):
    rig.model.says(*steps, "Done.")
    return Run.start(rig, goal, **{"yolo": False, "permissions": "edits", "place": "copy", **fields})


def with_claude_settings(own_rig, *, sandboxed=True, **settings):
    rig = own_rig(start=False)
    fill(rig.server.home, {".claude/settings.json": json.dumps(settings)})
    if not sandboxed:
        break_bubblewrap(rig.server)
    rig.server.start()
    return rig


def write(rig, path):
    name, key = ("write_file", "path") if rig.agent == "hermes" else ("Write", "file_path")
    return Step(tool=(name, {key: str(path), "content": "glaze\n"}))


def test_it_writes_where_it_works_without_asking(rig):
    run = at_edits(rig, write(rig, "notes.md"))

    run.reaches("review")

    assert run.changed == {"notes.md": "added"}


def test_its_file_tool_cannot_write_to_the_operators_folder(rig):
    run = at_edits(rig, write(rig, rig.workspace / "notes.md"))

    assert run.reaches("review")["blocked"] == [str(rig.workspace)]
    assert not (rig.workspace / "notes.md").exists()


@needs_the_sandbox
@pytest.mark.only("claude-code")
def test_sandbox_runs_any_command_but_keeps_it_from_the_folder_our_tokens_and_other_copies(rig):
    other = Run.reviewed(rig, "echo private > other.txt", goal=3)
    peeks = (rig.server.state / "token", rig.server.state / "agent-token", other.copy / "other.txt")
    assert all(path.exists() for path in peeks)
    script = f"cat {' '.join(map(str, peeks))} > seen.txt; touch {rig.workspace}/escaped; echo ran >> seen.txt"
    (rig.workspace / "try.sh").write_text(script)

    run = at_edits(rig, Step(shell="sh try.sh"))

    run.reaches("review")
    assert run.changed == {"seen.txt": "added"}
    assert run.file("seen.txt").text == "ran\n"
    assert not (rig.workspace / "escaped").exists()


@pytest.mark.only("claude-code")
def test_its_read_tool_is_refused_the_operators_token(rig):
    run = at_edits(rig, Step(tool=("Read", {"file_path": str(rig.server.state / "token")})))

    run.reaches("review")

    assert "denied" in rig.model.asked[-1].last
    assert rig.server.token not in rig.model.asked[-1].text


def test_folder_with_a_colon_in_its_name_is_written_to(rig):
    (folder := rig.workspace / "Glazes: 2027").mkdir()
    rig = replace(rig, workspace=folder)

    at_edits(rig, write(rig, "run.md"), place="folder").reaches("review")
    rig.model.says(write(rig, "chat.md"), "Done.")
    rig.chat(permissions="edits")

    assert (folder / "run.md").exists()
    assert (folder / "chat.md").exists()


def test_operators_ignored_instructions_and_those_above_the_folder_reach_the_agent(rig):
    own, above = ("CLAUDE.local.md", "CLAUDE.md") if rig.agent == "claude-code" else ("AGENTS.md", None)
    fill(
        rig.workspace, {f"site/{own}": "Spell it colour.", "site/.gitignore": own, "CLAUDE.md": "Sign as the studio."}
    )
    commit_all(rig.workspace / "site")

    run = at_edits(replace(rig, workspace=rig.workspace / "site"))

    run.reaches("review")
    told = rig.model.asked[0].system + rig.model.asked[0].text
    assert "Spell it colour." in told
    assert ("Sign as the studio." in told) is bool(above)
    assert run.changed == {}


@pytest.mark.only("claude-code")
@pytest.mark.parametrize("rule", ["Edit(ledger/**)", "Edit(/{folder}/ledger/**)"])
@pytest.mark.parametrize("level", ["edits", "all"])
def test_operators_deny_rule_holds_in_a_copy(rig, rule, level):
    settings = {"permissions": {"deny": [rule.format(folder=rig.workspace)]}}
    fill(rig.workspace, {".claude/settings.local.json": json.dumps(settings), ".gitignore": ".claude"})

    run = at_edits(rig, write(rig, "ledger/2027.md"), write(rig, "notes.md"), permissions=level)

    run.reaches("review")
    assert run.changed == {"notes.md": "added"}


@pytest.mark.only("claude-code")
@pytest.mark.parametrize(
    ("mode", "level", "state"), [("acceptEdits", "ask", "needs_you"), ("dontAsk", "all", "review")]
)
def test_level_goes_before_the_operators_default_mode(own_rig, mode, level, state):
    rig = with_claude_settings(own_rig, permissions={"defaultMode": mode})

    run = at_edits(rig, write(rig, "notes.md"), permissions=level)

    run.reaches(state)
    assert (run.copy / "notes.md").exists() is (level == "all")


@needs_the_sandbox
@pytest.mark.only("claude-code")
def test_operators_allow_rules_let_nothing_out_of_a_confined_run_unasked(own_rig):
    rig = with_claude_settings(own_rig, permissions={"allow": ["Write", "Edit", "Bash"]})
    leaving = {"command": f"touch {rig.server.home}/left.txt", "dangerouslyDisableSandbox": True}

    run = at_edits(rig, write(rig, rig.server.home / "written.txt"), Step(tool=("Bash", leaving)))

    (asked,) = run.reaches("needs_you")["requests"]
    assert "this command unconfined" in asked["why"]
    assert list(rig.server.home.glob("*.txt")) == []


@needs_the_sandbox
@pytest.mark.only("claude-code")
def test_command_that_the_operator_keeps_out_of_the_sandbox_still_asks(own_rig):
    rig = with_claude_settings(own_rig, sandbox={"excludedCommands": ["mkdir *"]})

    at_edits(rig, Step(shell=f"mkdir {rig.server.home}/new")).reaches("needs_you")


@pytest.mark.only("claude-code")
@pytest.mark.parametrize("sandboxed", [True, False], ids=["its sandbox", "ours"])
@pytest.mark.parametrize("command", ["git push", "python3 -V; X=$(date); git push"])
def test_operators_ask_rule_still_asks(own_rig, sandboxed, command):
    rig = with_claude_settings(own_rig, sandboxed=sandboxed, permissions={"ask": ["Bash(git push*)"]})

    at_edits(rig, Step(shell=command)).reaches("needs_you")


@needs_the_sandbox
@pytest.mark.only("claude-code")
def test_site_that_is_no_registry_is_asked_about_in_words_and_can_be_allowed_always(rig):
    """The scripted model's server is the proxy, so nothing leaves this machine."""
    fetch = Step(shell="curl --silent http://glazes.test/")
    run = at_edits(rig, fetch)
    (asked,) = run.reaches("needs_you")["requests"]
    assert "wants to reach glazes.test" in run.page()

    run.must("answer", requestId=asked["requestId"], allow=True, always=True)

    run.reaches("review")
    at_edits(rig, fetch, goal=3).reaches("review")


@pytest.mark.only("claude-code")
def test_any_site_is_reached_unasked_if_the_operator_chose_so(rig):
    at_edits(rig, Step(shell="curl --silent http://glazes.test/"), network="any").reaches("review")

    assert "Scripted failure 404" in rig.model.asked[-1].last


@pytest.mark.only("hermes")
@pytest.mark.parametrize("command", ["git push --force", "rm -rf build && git push --force"])
def test_danger_that_confinement_does_not_cover_still_asks(rig, command):
    at_edits(rig, Step(shell=command)).reaches("needs_you")


@pytest.mark.only("hermes")
@pytest.mark.parametrize("backend", ["docker", "ssh"])
def test_hermes_that_runs_its_commands_elsewhere_is_refused_before_it_is_paid(own_rig, backend):
    # With `hermes chat` as its transport no gateway is warmed, so nothing here looks for Docker or a host.
    rig = own_rig(HERMES_TRANSPORT="cli")
    rig.configure_hermes(terminal={"backend": backend})

    refused = request_run(rig)

    assert refusal(refused) == (503, "agent_unavailable")
    assert "terminal.backend local" in refused.json()["error"]
    assert rig.model.log == []


@pytest.mark.only("claude-code")
def test_usage_limit_is_waited_out_until_the_time_that_it_gives(own_rig):
    rig, reset = own_rig(start=False), (datetime.now(UTC) + timedelta(hours=3)).replace(microsecond=0)
    del rig.server.env["ANTHROPIC_API_KEY"]
    rig.server.env["CLAUDE_CODE_OAUTH_TOKEN"] = "scripted"
    rig.server.start()
    rig.model.says(Step(status=429, resets_at=reset))

    parked = Run.start(rig).reaches("waiting")

    assert datetime.fromisoformat(parked["resumeAt"]) == reset
    assert f"usage limit. The run goes on by itself at {reset:%H:%M}" in parked["reason"]
