"""What the `edits` level holds each real agent to."""

from datetime import UTC, datetime, timedelta

import pytest

from agents.claude import sandbox
from tests.support.model import Step
from tests.support.runs import Run

needs_the_sandbox = pytest.mark.skipif(bool(sandbox.why_unavailable()), reason=sandbox.why_unavailable())


def at_edits(rig, *steps, goal=1):
    rig.model.says(*steps, "Done.")
    return Run.start(rig, goal, yolo=False, permissions="edits", place="copy")


def write(rig, path):
    name, key = ("write_file", "path") if rig.agent == "hermes" else ("Write", "file_path")
    return Step(tool=(name, {key: str(path), "content": "glaze\n"}))


def test_it_writes_where_it_works_without_asking(rig):
    run = at_edits(rig, write(rig, "notes.md"))

    run.reaches("review")

    assert run.changed == {"notes.md": "added"}


def test_its_file_tool_cannot_write_to_the_operators_folder_unasked(rig):
    run = at_edits(rig, write(rig, rig.workspace / "notes.md"))

    run.reaches("review" if rig.agent == "hermes" else "needs_you")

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
