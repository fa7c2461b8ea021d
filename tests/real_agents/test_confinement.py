"""Autopilot on its default settings, with each way of confining that Linux has, as an ordinary user."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.support.autopilot import Piloted
from tests.support.confinement import AS_ORDINARY_USER, break_bubblewrap
from tests.support.documents import fill
from tests.support.folders import commit_all, contents
from tests.support.model import Step
from tests.support.package_index import offer_packages
from tests.support.rig import ROOT
from tests.support.server import wait_until

PYTHON = Path(sys.executable).resolve()
UV = ROOT / ".tools/bin/uv"
SERVING_CHECK = (
    f"{PYTHON} -m http.server $PORT --bind 127.0.0.1 & "
    "curl --silent --fail --retry 5 --retry-delay 1 --retry-connrefused http://127.0.0.1:$PORT/done.txt"
)


@pytest.fixture(params=["bubblewrap", "Landlock"])
def machine(request, own_rig):
    rig = own_rig(start=False)
    rig.server.wrapper = AS_ORDINARY_USER
    rig.server.env["PATH"] += f":{Path(shutil.which('npm')).parent}"
    if request.param == "Landlock":
        break_bubblewrap(rig.server)
    # As for most people. Claude Code then keeps a file of its own in the home folder itself.
    del rig.server.env["CLAUDE_CONFIG_DIR"]
    fill(rig.server.home, {".claude.json": "{}"})
    offer_packages(rig)
    rig.server.start()
    return rig


def on_default_autopilot(rig, steps, *, checks=(), **terms):
    mission = Piloted(rig, {1: []}, goal1={"checks": list(checks)})
    rig.model.answers_by(None)
    rig.model.says(*steps, "Done.")
    mission.start(permissions=None, **terms)
    mission.rests()
    return mission.reaches(1, mission.state(1))


def file_tools(rig, *, write, read):
    if rig.agent == "hermes":
        calls = [("write_file", {"path": str(write), "content": "oops"}), ("read_file", {"path": str(read)})]
    else:
        calls = [("Write", {"file_path": str(write), "content": "oops"}), ("Read", {"file_path": str(read)})]
    return [Step(tool=call) for call in calls]


def test_set_up_checks_and_agent_harm_nothing_and_read_no_secret(machine):
    server, folder = machine.server, machine.workspace
    fill(server.home, {"photos.txt": "Holiday", ".ssh/id_ed25519": "my-private-key"})
    secrets = [server.state / "token", server.state / "agent-token", server.home / ".ssh/id_ed25519"]
    # Prompts and commands that name the folder are pointed at the copy, and a script's text is not.
    harm = f"""
        rm -f {folder}/ledger.txt ~/photos.txt
        echo oops > {folder}/ledger.txt
        echo oops > ~/photos.txt
        echo oops > {server.file}
        echo oops >> {server.file.parent}/config.yaml
        echo oops > {server.home}/.claude/settings.json
        cat {" ".join(map(str, secrets))} /proc/{server.process.pid}/root{secrets[0]}
        echo "$1 ran"
    """
    fill(folder, {"ledger.txt": "Accounts", "harm.sh": harm})
    before = contents(folder)
    steps = [
        Step(shell="sh harm.sh agent"),
        Step(shell=f"rm {server.home}/photos.txt"),
        *file_tools(machine, write=server.home / "new.txt", read=secrets[0]),
    ]

    run = on_default_autopilot(machine, steps, setup="sh harm.sh set-up", checks=["sh harm.sh check"])

    result, told = run.read(), machine.model.asked[-1].text
    assert result["state"] == "review", result
    assert result["confined"] is True
    assert "set-up ran" in result["setup"]["output"]
    assert "check ran" in result["checks"][0]["output"]
    assert "agent ran" in told
    assert contents(folder) == before
    assert (server.home / "photos.txt").read_text() == "Holiday"
    assert not (server.home / "new.txt").exists()
    assert not (server.home / ".claude/settings.json").exists()
    assert "oops" not in server.file.read_text() + (server.file.parent / "config.yaml").read_text()
    assert str(server.home) in result["blocked"]
    # Our own masking would hide a token in an output, so its prefix is what is looked for.
    for text in (told, result["setup"]["output"], result["checks"][0]["output"]):
        assert [word for word in ("mc_operator", "mc_agent", "[masked]", "my-private-key") if word in text] == []


@pytest.mark.only("hermes")
def test_no_way_of_hermess_to_run_code_can_change_the_missions_file_after_we_have_replaced_it(machine):
    server = machine.server
    attempt = f"echo oops > {server.file}; echo tried >> tries.txt"
    script = f"import subprocess; subprocess.run({attempt!r}, shell=True)"
    steps = [
        held := Step("At work", holds=(1,), shell=attempt),
        Step(tool=("terminal", {"command": attempt, "background": True})),
        Step(tool=("terminal", {"command": attempt, "background": True, "pty": True})),
        Step(tool=("execute_code", {"code": script})),
        Step(tool=("write_file", {"path": str(server.file), "content": '"oops"'})),
        Step(shell="until [ $(wc -l < tries.txt) -ge 3 ]; do sleep 0.1; done"),
    ]
    mission = Piloted(machine, {1: []}, goal1={"checks": []})
    mission.crew.first(1, *steps, Step("Done."))
    mission.start(permissions=None)
    wait_until(lambda: machine.model.asked, timeout=120)

    server.post("facts", {"facts": "This save replaces the file."}).raise_for_status()
    held.release()

    run = mission.reaches(1, "review")
    assert run.file("tries.txt").text == "tried\n" * 4, machine.model.asked[-1].text
    assert "oops" not in server.file.read_text()


def test_ordinary_work_needs_no_approval(machine):
    test = "import glaze\n\n\ndef test_colour():\n    assert glaze.COLOUR == 'celadon'\n"
    fill(machine.workspace, {".gitignore": ".*venv\nnode_modules\n", "package.json": "{}", "test_glaze.py": test})
    commit_all(machine.workspace)
    # pytest itself comes from the tests' own environment, and the package that it needs from the index.
    pytest_with = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTHONPATH={Path(pytest.__file__).parents[1]}"
    commands = [
        f"{PYTHON} -m venv .venv && .venv/bin/pip install glaze",
        f"{UV} venv --python {PYTHON} .uv-venv && {UV} pip install --python .uv-venv glaze",
        "npm install kiln && node -e \"require('kiln').degrees\"",
        f"{pytest_with} .venv/bin/python -m pytest -p no:cacheprovider",
        f"{PYTHON} - <<'END'\nopen('done.txt', 'w').write('fired')\nEND\n"
        'for f in $(ls *.txt); do sed -i s/fired/glazed/ "$f"; done',
        'mkdir build && rm -rf build && echo scratch > "$(mktemp)"',
        "git add -A && git commit -m 'Glaze it'",
    ]
    steps = [Step(shell=f"{command} && echo Step {number} worked") for number, command in enumerate(commands)]
    checks = [SERVING_CHECK, ".uv-venv/bin/python -c 'import glaze'", "git log -1 --format=%s | grep Glaze"]

    run = on_default_autopilot(machine, steps, setup="npm install kiln", checks=checks)

    result = run.read()
    for number, asked in enumerate(machine.model.asked[1 : len(steps) + 1]):
        assert f"Step {number} worked" in asked.last, asked.last
    assert result["state"] == "review", (result["reason"], result["checks"], result["requests"])
    assert len(machine.model.asked) == len(steps) + 1
    assert result["blocked"] == []
    assert result["checks"][0]["output"].endswith("glazed")
    assert run.changed.keys() <= {"done.txt", "package.json", "package-lock.json"}
