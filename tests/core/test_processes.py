"""A child and its keeper, without a server."""

import asyncio
import json
import os
import signal
import sys

import psutil
import pytest

from core.processes import family, link, roster
from core.processes.child import Child, ChildFailed, run, running
from tests.support.rig import Sleeper
from tests.support.strays import as_daemon, in_background, keepers_under, until_running, without_environment


@pytest.fixture(autouse=True)
def state(settings, tmp_path):
    settings.STATE_DIR, settings.INSTANCE = tmp_path / "state", f"{os.getpid()}-{tmp_path.name}"
    settings.STATE_DIR.mkdir()
    return settings.STATE_DIR


@pytest.fixture
def sleeper(tmp_path):
    sleeper = Sleeper(tmp_path)
    yield sleeper
    for process in psutil.process_iter(["cmdline"]):
        if (process.info["cmdline"] or [""])[0] == str(sleeper.path):
            process.kill()


@pytest.fixture
def like_macos(monkeypatch, tmp_path):
    """The keeper cannot adopt orphans, and no environment can be read."""
    (keeper := tmp_path / "keeper.py").write_text(f"import sys\nsys.platform = 'darwin'\n{link.KEEPER.read_text()}")
    monkeypatch.setattr(link, "KEEPER", keeper)
    monkeypatch.setattr(psutil.Process, "environ", lambda process: {})


def shell(script, seconds=60):
    return asyncio.run(run(["bash", "-c", script], seconds=seconds))


async def first_line(child):
    return await anext(child.lines())


@pytest.mark.parametrize("leave", [in_background, without_environment, as_daemon])
def test_what_a_child_leaves_behind_ends_with_it(sleeper, bystander, leave):
    ended = shell(f"{leave(sleeper.command)}\n{until_running(sleeper)}; echo started; exit 3")

    assert (ended.exit_code, ended.stdout) == (3, "started\n")
    assert sleeper.count == 0


def test_daemon_that_ignores_the_request_to_end_is_forced(sleeper):
    shell(f"trap '' TERM; {as_daemon(sleeper.command)}\n{until_running(sleeper)}")

    assert sleeper.count == 0


def test_child_that_runs_out_of_time_has_no_exit_code(sleeper):
    ended = shell(f"{as_daemon(sleeper.command)}\n{sleeper.command}", seconds=1)

    assert ended.exit_code is None
    assert sleeper.count == 0


@pytest.mark.parametrize("script", ["true", "sleep 120 &"])
def test_no_keeper_or_record_is_left(script):
    before = psutil.Process().children()

    shell(script)

    assert psutil.Process().children() == before
    assert roster.names() == []


def test_without_adoption_an_orphan_is_found_by_its_session(like_macos, sleeper, bystander):
    shell(f"{without_environment(sleeper.command)}\n{until_running(sleeper)}")

    assert sleeper.count == 0
    assert keepers_under(os.getpid()) == []


def test_without_adoption_a_daemon_that_was_seen_is_ended(like_macos, sleeper, tmp_path):
    async def start_daemon():
        script = f"setsid {sleeper.command} & {until_running(sleeper)}; echo started; read"
        async with running(["bash", "-c", script], cwd=tmp_path) as child:
            await first_line(child)
            child.family.note_descendants()
            child.close_input()
            await child.exits_within(60)

    asyncio.run(start_daemon())

    assert sleeper.count == 0


def test_pipes_that_an_escaped_daemon_holds_are_not_waited_for(like_macos, sleeper, tmp_path, monkeypatch):
    monkeypatch.setattr(family.Family, "note_descendants", lambda self: None)

    async def read_to_the_end():
        script = f"{as_daemon(sleeper.command)}\n{until_running(sleeper)}; echo started"
        async with running(["bash", "-c", script], cwd=tmp_path) as child:
            child.send({"more than the pipe takes": "x" * 2**20})
            return [line async for line in child.lines()]

    assert asyncio.run(read_to_the_end()) == ["started\n"]
    assert sleeper.count == 1


def test_members_are_the_child_and_its_daemon(sleeper, tmp_path):
    async def programs():
        script = f"{as_daemon(sleeper.command)}\n{until_running(sleeper)}; echo started; read"
        async with running(["bash", "-c", script], cwd=tmp_path) as child:
            await first_line(child)
            return sorted(member.cmdline()[0] for member in child.family.members())

    assert asyncio.run(programs()) == [str(sleeper.path), "bash"]


def test_ending_one_child_spares_the_daemon_of_another(sleeper, tmp_path):
    async def count_after_another_ended():
        script = f"{as_daemon(sleeper.command)}\n{until_running(sleeper)}; echo started; read"
        async with running(["bash", "-c", script], cwd=tmp_path) as child:
            await first_line(child)
            await run(["bash", "-c", "sleep 120 &"], seconds=60)
            return sleeper.count

    assert asyncio.run(count_after_another_ended()) == 1


def test_family_ends_when_its_keeper_is_killed(sleeper):
    ended = shell(f"{without_environment(sleeper.command)}\n{until_running(sleeper)}; kill -9 $PPID; wait")

    assert ended.exit_code == -signal.SIGKILL
    assert sleeper.count == 0


def test_script_that_kills_its_own_group_does_not_free_its_daemon(sleeper):
    shell(f"{as_daemon(sleeper.command)}\n{until_running(sleeper)}; kill $PPID; kill -9 0")

    assert sleeper.count == 0


def test_child_gets_the_usual_signals():
    assert shell("yes | head -n 1; echo ${PIPESTATUS[0]}").stdout == f"y\n{128 + signal.SIGPIPE}\n"
    assert shell("kill $$; sleep 120").exit_code == -signal.SIGTERM


def test_child_inherits_no_descriptor_of_the_keepers():
    probe = "import os; print(sorted(os.listdir('/dev/fd')))"

    # The fourth is the one that lists the folder.
    assert asyncio.run(run([sys.executable, "-S", "-c", probe], seconds=60)).stdout == "['0', '1', '2', '3']\n"


@pytest.mark.parametrize(
    ("argv", "folder", "cause"),
    [(["absent"], ".", "No such file"), (["true"], "absent", "No such file"), (["true", "a\0b"], ".", "null byte")],
)
def test_child_that_cannot_start_says_why(tmp_path, argv, folder, cause):
    with pytest.raises(ChildFailed, match=f"{argv[0]} could not be started: .*{cause}"):
        asyncio.run(Child.start(argv, cwd=tmp_path / folder))

    assert roster.names() == []


@pytest.mark.parametrize("steps", range(0, 14, 2))
def test_start_that_is_cancelled_leaves_nothing(sleeper, steps):
    async def cancel_early():
        task = asyncio.create_task(run([sleeper.path, "120"], seconds=60))
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel_early())

    assert sleeper.count == 0
    assert roster.names() == []


def test_recorded_pid_that_another_process_now_has_is_left_alone(state, bystander):
    (entry := state / "processes" / "earlier").parent.mkdir()
    reused = {bystander.pid: "another start time"}
    entry.write_text(json.dumps({"keepers": reused, "members": reused}))
    entry.with_name("cut-short").write_text('{"keepers"')

    asyncio.run(family.end_all())

    assert bystander.poll() is None
    assert roster.names() == []


def test_process_table_is_not_read_for_an_idle_child_and_its_end_is_still_noticed(monkeypatch, sleeper, tmp_path):
    looks = []
    monkeypatch.setattr("core.processes.child.WATCH_SECONDS", 0.01)
    monkeypatch.setattr(family.Family, "note_descendants", lambda self: looks.append(self))

    async def until_looked(times):
        while len(looks) < times:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def scenario():
        async with running(["bash", "-c", f"{in_background(sleeper.command)}\nread"], cwd=tmp_path) as child:
            await until_looked(3)
            child.set_idle(True)
            before = len(looks)
            await asyncio.sleep(0.3)
            assert len(looks) <= before + 1

            child.close_input()
            # Its descendant holds the output open, so this returns only if that is ended.
            await child.output(keep=1)
            assert sleeper.count == 0

    asyncio.run(scenario())
