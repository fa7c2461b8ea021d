"""What a run's commands can reach, and what its page says when they cannot."""

import socket
import sys

import pytest

from core.confinement import methods
from tests.support.autopilot import Piloted
from tests.support.documents import fill
from tests.support.folders import commit_all, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids, request_run
from tests.support.server import wait_until

CONFINED = {"yolo": False, "permissions": "edits", "place": "copy"}


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    return tmp_path / "outside"


@pytest.fixture(params=[methods.BUBBLEWRAP, methods.LANDLOCK], ids=lambda method: method.name)
def each_method(request, monkeypatch):
    if not methods.passes_probe(request.param):
        pytest.skip(f"{request.param.name} does not work on this machine")
    monkeypatch.setattr(methods, "method_here", lambda: request.param)


@pytest.mark.parametrize(("level", "is_written"), [("ask", False), ("edits", False), ("all", True)])
@pytest.mark.parametrize("place", ["copy", "folder"])
def test_check_is_confined_unless_the_level_is_never_ask(memory_rig, outside, place, level, is_written):
    run = Run.start(
        memory_rig, yolo=False, permissions=level, place=place, checks=[f"touch {outside}/new; touch here"]
    )

    assert run.reaches("review")["confined"] is not is_written
    assert (outside / "new").exists() is is_written
    assert ("not confined" in run.page()) is is_written


def test_check_never_passes_on_the_folders_code(memory_rig, each_method):
    """As where the Python on PATH has the folder installed as editable."""
    test = f"import sys; sys.path.insert(0, '{memory_rig.workspace}/src'); import kiln; assert kiln.DEGREES == 1260"
    fill(memory_rig.workspace, {"src/kiln.py": "DEGREES = 1260", "check.py": test})
    commit_all(memory_rig.workspace)
    memory_rig.model.says(Step(shell="echo 'DEGREES = 12' > src/kiln.py"), "Done.")

    run = Run.start(memory_rig, **CONFINED, checks=[f"{sys.executable} check.py", "git log --oneline"])

    assert [check["passed"] for check in run.reaches("paused")["checks"]] == [False, True]


def test_programs_of_the_folders_own_environment_are_looked_for_in_the_copy(memory_rig, monkeypatch):
    monkeypatch.setenv("PATH", f"{memory_rig.workspace}/.venv/bin:/usr/bin:/bin")

    run = Run.start(memory_rig, **CONFINED, checks=["echo $PATH | cut -d: -f1 | grep -c copies/"])

    assert run.reaches("review")["checks"][0]["passed"]


def test_whole_home_folder_is_named_but_not_offered(memory_rig, outside, monkeypatch):
    monkeypatch.setenv("HOME", str(outside))

    run = Run.start(memory_rig, **CONFINED, checks=["touch ~/photos.txt; true"])

    assert run.reaches("review")["blocked"] == [str(outside)]
    assert "Allow this folder" not in run.page()


def test_check_reads_no_other_copy(memory_rig, each_method):
    other = Run.reviewed(memory_rig, "echo private > other.txt", goal=3)

    run = Run.start(memory_rig, **CONFINED, checks=[f"cat {other.copy}/other.txt; echo ran"])

    assert "private" not in run.reaches("review")["checks"][0]["output"]


def test_check_reads_no_login_and_nothing_at_the_paths_of_the_sessions_sockets(
    memory_rig, each_method, outside, monkeypatch
):
    hidden = ("agent", "runtime/bus", "runtime/docker.sock", ".npmrc", ".aws/credentials", ".mozilla/logins")
    fill(outside, {name: f"{name} _auth\n" for name in hidden} | {"notes.txt": "notes"})
    for name, path in {"HOME": "", "SSH_AUTH_SOCK": "agent", "XDG_RUNTIME_DIR": "runtime"}.items():
        monkeypatch.setenv(name, str(outside / path))

    run = Run.start(memory_rig, **CONFINED, checks=[f"cd ~; cat {' '.join(hidden)} notes.txt 2>/dev/null; true"])

    assert run.reaches("review")["checks"][0]["output"] == "notes"


def test_temporary_folder_lasts_from_set_up_to_the_checks_and_goes_with_the_run(memory_rig):
    run = Run.start(memory_rig, **CONFINED, setup='touch "$TMPDIR/kept"', checks=['test -f "$TMPDIR/kept"'])
    run.reaches("review")
    (kept,) = memory_rig.server.state.glob("tmp/**/kept")

    run.must("accept")

    wait_until(lambda: not kept.exists())


def test_run_in_the_folder_cannot_plant_a_git_hook_under_bubblewrap(memory_rig):
    if methods.method_here() is not methods.BUBBLEWRAP:
        pytest.skip("Landlock cannot spare a part of a writable folder")
    fill(memory_rig.workspace, {"notes.txt": "First"})
    commit_all(memory_rig.workspace)
    (memory_rig.workspace / ".git/hooks").mkdir(exist_ok=True)
    plant = "touch .git/hooks/pre-commit; git config core.hooksPath planted"
    memory_rig.model.says(Step(shell=f"{plant}; git commit --allow-empty -qm Second"), "Done.")

    Run.start(memory_rig, **CONFINED | {"place": "folder"}).reaches("review")

    assert not (memory_rig.workspace / ".git/hooks/pre-commit").exists()
    assert "planted" not in (memory_rig.workspace / ".git/config").read_text()
    assert "Second" in shell("git log", memory_rig.workspace)


def test_named_folder_is_writable(memory_rig, outside):
    Run.start(memory_rig, **CONFINED, alsoWritable=[str(outside)], checks=[f"touch {outside}/new"]).reaches("review")

    assert f"and in {outside}" in memory_rig.model.asked[0].text


def test_folders_that_can_never_be_named_are_refused(memory_rig):
    for folder in (memory_rig.workspace, memory_rig.server.state, memory_rig.server.file.parent):
        assert refusal(request_run(memory_rig, alsoWritable=[str(folder)])) == (400, "invalid_payload")


def test_blocked_check_names_its_folder_and_passes_once_that_is_allowed_with_no_further_turn(memory_rig, outside):
    run = Run.start(memory_rig, **CONFINED, checks=[f"mkdir -p {outside}/tool/cache"])
    assert run.reaches("paused")["blocked"] == [f"{outside}/tool"]
    assert f"kept a command from writing in <code>{outside}/tool</code>" in run.page()
    turns = len(memory_rig.model.asked)

    run.must("allow", folder=f"{outside}/tool")
    run.must("resume")

    assert run.reaches("review")["blocked"] == []
    assert len(memory_rig.model.asked) == turns
    assert f"You let it write in {outside}/tool too." in run.page()
    next_form = memory_rig.server.operator.get("/agents/hermes/run", params={"goal": goal_ids(memory_rig)[2]})
    assert "Start the run" in next_form.text
    assert f"{outside}/tool" not in next_form.text


def test_blocked_set_up_names_its_folder_as_the_cause(memory_rig, outside):
    run = Run.start(memory_rig, **CONFINED, setup=f"mkdir -p {outside}/tool/cache")

    assert f"may not write in {outside}/tool" in run.reaches("failed")["reason"]


def test_blocked_agent_at_work_is_told_at_once_and_autopilot_keeps_the_folder(memory_rig, outside):
    mission = Piloted(memory_rig, {1: []})
    write = Step(shell=f"touch {outside}/new.txt 1.txt")
    mission.crew.first(1, write, Step("Stuck", holds=(0,)), write, Step("Done."))
    run = mission.start(permissions="edits").reaches(1, "running")
    wait_until(lambda: run.read()["blocked"] and len(memory_rig.model.asked) == 2)

    run.must("allow", folder=str(outside))

    run.reaches("review")
    assert (outside / "new.txt").exists()
    assert mission.read()["alsoWritable"] == [str(outside)]


def test_the_folder_itself_is_named_but_never_offered(memory_rig):
    fill(memory_rig.workspace, {"harm.sh": f"touch {memory_rig.workspace}/new.txt"})
    run = Run.reviewed(memory_rig, "sh harm.sh", **CONFINED)
    wait_until(lambda: run.read()["blocked"] == [str(memory_rig.workspace)])

    assert "only Accept changes" in run.page()
    assert "Allow this folder" not in run.page()
    assert refusal(run.post("allow", folder=str(memory_rig.workspace))) == (400, "invalid_payload")


def test_link_into_the_folder_by_its_full_path_leads_into_the_copy(memory_rig):
    fill(memory_rig.workspace, {"issues/may/text.md": "Mine"})
    (memory_rig.workspace / "current").symlink_to(memory_rig.workspace / "issues/may")

    run = Run.reviewed(memory_rig, "echo Theirs > current/text.md")

    assert run.changed == {"issues/may/text.md": "changed"}
    assert (memory_rig.workspace / "issues/may/text.md").read_text() == "Mine"
    run.must("accept")
    assert (memory_rig.workspace / "current").readlink() == memory_rig.workspace / "issues/may"


def test_set_up_agent_and_checks_get_one_port_that_no_other_run_has(memory_rig):
    def ports_of(goal):
        run = Run.reviewed(memory_rig, "echo $PORT > port", goal, setup="echo $PORT", checks=["echo $PORT"])
        seen = run.read()
        return {seen["setup"]["output"], seen["checks"][0]["output"], run.file("port").text.strip(), str(seen["port"])}

    (first,), (second,) = ports_of(1), ports_of(3)

    assert first != second


def test_port_stays_the_same_unless_another_program_takes_it(memory_rig):
    run = Run.reviewed(memory_rig, "true")
    port = run.read()["port"]

    run.must("send-back", text="Again")
    assert run.reaches("review")["port"] == port

    with socket.create_server(("127.0.0.1", port)):
        run.must("send-back", text="Again")
        assert run.reaches("review")["port"] != port
