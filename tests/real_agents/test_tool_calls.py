"""Each tool call is recorded as what it was."""

import pytest

from tests.support.model import Step
from tests.support.server import wait_until


@pytest.mark.parametrize(
    "command",
    ["echo hello > notes.txt", "touch a && ls && mv a b", "cat > notes.txt <<EOF\n" + "a line of it\n" * 600 + "EOF"],
    ids=["redirect", "chain", "long"],
)
def test_command_is_whole_as_it_starts_and_ends(rig, command):
    rig.model.says(Step(shell=command), "Done.")

    calls = rig.chat(yolo=True).infos("tool")

    assert [(call["state"], call["message"]) for call in calls] == [("running", command), ("done", command)]
    assert calls[-1]["language"] == "bash"


def test_command_that_is_stopped_stays_whole_and_no_longer_runs(rig):
    sleeper = rig.sleeper()
    rig.model.says(Step(shell=(command := f"echo hello > notes.txt && {sleeper.command}")))
    turn = rig.send(yolo=True)
    wait_until(lambda: sleeper.count, timeout=60)

    turn.post("stop")

    assert turn.finish().infos("tool")[-1]["message"] == command
    page = rig.server.operator.get(f"/agents/{rig.agent}/chat", params={"c": turn.session_id}).text
    assert "· unfinished" in page


@pytest.fixture
def edits(rig):
    """Steps that read a poem, change one line of it, and replace all of it."""
    (poem := rig.workspace / "poem.txt").write_text("heron\nreed\nwater\n")
    read, change, write, path = {
        "hermes": ("read_file", "patch", "write_file", "path"),
        "claude-code": ("Read", "Edit", "Write", "file_path"),
    }[rig.agent]
    return [
        Step(tool=(name, {path: str(poem), **rest}))
        for name, rest in (
            (read, {}),
            (change, {"old_string": "reed", "new_string": "rush"}),
            (read, {}),
            (write, {"content": "heron\nfish\n"}),
        )
    ]


def changed_lines(diff):
    return [line for line in diff.splitlines() if line[:1] in "+-" and line[:3] not in ("+++", "---")]


def test_edit_is_a_diff_of_what_changed(rig, edits):
    rig.model.says(*edits, "Done.")

    done = [call for call in rig.chat(yolo=True).infos("tool") if call["state"] == "done" and "diff" in call]

    assert [changed_lines(call["diff"]) for call in done] == [["-reed", "+rush"], ["-rush", "-water", "+fish"]]
    assert {call["message"] for call in done} == {str(rig.workspace / "poem.txt")}


@pytest.mark.only("claude-code")
def test_approval_of_an_edit_shows_what_it_would_overwrite(rig, edits):
    rig.model.says(*edits, "Done.")
    turn, diffs = rig.send(), []

    for _ in range(2):
        diffs.append((approval := turn.until("approval"))["diff"])
        turn.post("answer", requestId=approval["requestId"], allow=True)

    assert list(map(changed_lines, diffs)) == [["-reed", "+rush"], ["-rush", "-water", "+fish"]]
    assert turn.outcome == "done"


def write(rig, name, content):
    """The diff that is shown for a file's whole new text."""
    path = str(rig.workspace / name)
    read = Step(tool=("read_file", {"path": path}))
    rig.model.says(read, Step(tool=("write_file", {"path": path, "content": content})), "Done.")
    return rig.chat().infos("tool")[-1]["diff"]


LONG_TEXT = "".join(f"line {number}\n" for number in range(120))


@pytest.mark.only("hermes")
def test_long_file_that_is_replaced_is_not_shown_as_a_new_one(rig):
    (rig.workspace / "long.txt").write_text(LONG_TEXT)

    diff = write(rig, "long.txt", "heron\nfish\n")

    assert changed_lines(diff)[:2] == ["-line 0", "-line 1"]
    assert "Hermes replaced the file" in diff
    assert changed_lines(diff)[-2:] == ["+heron", "+fish"]


@pytest.mark.only("hermes")
def test_long_new_file_is_shown_whole(rig):
    diff = write(rig, "long.txt", LONG_TEXT)

    assert diff.splitlines() == ["@@ -0,0 +1,120 @@", *(f"+{line}" for line in LONG_TEXT.splitlines())]


@pytest.mark.only("hermes")
def test_file_that_is_emptied_shows_what_it_held(rig):
    (rig.workspace / "poem.txt").write_text("heron\n")

    assert changed_lines(write(rig, "poem.txt", "")) == ["-heron"]
