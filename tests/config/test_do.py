"""`mission-control do` starts a task in the current folder."""

import subprocess

import pytest

from tests.support.model import Step
from tests.support.runs import Run

TEXT = """Write "thanks" for $5 & <more>, 100%"""


def do(server, *arguments, folder):
    argv = [server.program, "do", *arguments]
    return subprocess.run(argv, env=server.env, cwd=folder, capture_output=True, text=True, timeout=120)


def tasks(server):
    return server.operator.get("/__tasks").json()["tasks"]


def test_task_works_in_a_copy_of_the_current_folder_and_the_link_is_its_page(rig):
    (folder := rig.workspace / "the 'Messiah'").mkdir()
    rig.model.says(Step(shell="echo Thanks > letter.txt"), "Done.")

    printed = do(rig.server, TEXT, "--agent", rig.agent, folder=folder)

    assert printed.returncode == 0, printed.stderr
    task = tasks(rig.server)[0]
    assert (task["text"], task["workspace"]) == (TEXT, str(folder))
    assert printed.stdout == f"{rig.server.url}/agents/{rig.agent}/runs/{task['runId']}\n"
    assert rig.server.operator.get(printed.stdout.strip()).status_code == 200
    run = Run(rig, task["runId"])
    assert run.reaches("review")["examination"] is not None
    assert run.changed == {"letter.txt": "added"}
    assert list(folder.iterdir()) == []


@pytest.mark.only("hermes")
def test_it_needs_neither_quotes_nor_an_agent(rig):
    rig.model.says("Done.")

    printed = do(rig.server, "Tidy", "up", folder=rig.workspace)

    assert printed.returncode == 0, printed.stderr
    assert tasks(rig.server)[0]["text"] == "Tidy up"
    Run(rig, tasks(rig.server)[0]["runId"]).reaches("review")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [([" "], "Fill this in"), (["Go", "--agent", "nobody"], "invalid choice"), (["Go"], "cannot be started")],
)
def test_refusal_is_an_error_and_leaves_no_task(server, tmp_path, arguments, problem):
    before = tasks(server)

    printed = do(server, *arguments, folder=tmp_path)

    assert printed.returncode != 0
    assert problem in printed.stderr
    assert tasks(server) == before


def test_with_no_server_it_says_how_to_start_one(own_server, tmp_path):
    printed = do(own_server(), "Go", folder=tmp_path)

    assert printed.returncode == 1
    assert "mission-control install` starts it" in printed.stderr
    assert "HERMES_DASHBOARD_ADMIN=1" in printed.stderr
