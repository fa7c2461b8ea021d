"""`install`, `open` and `uninstall`, in a scratch home whose PATH has only a stand-in for the service manager."""

import html
import os
import platform
import plistlib
import re
import shlex
import shutil
import socket
import subprocess
import sys
import webbrowser
from io import StringIO
from pathlib import Path
from unittest import mock

import httpx
import psutil
import pytest
from django.core.management import CommandError, call_command
from PIL import Image

from config.installing import waiting
from config.installing.installation import server_if_running, this_system
from tests.support.server import PROGRAM, wait_until

ROOT = Path(__file__).parents[2]
ODD = """o'b "q" 100%h $HOME ${X} `id` a\\b=é;&<"""
TOOLS = {name: shutil.which(name) for name in ("systemd-analyze", "desktop-file-validate", "gio")}

both_systems = pytest.mark.parametrize("computer", ["Linux", "Darwin"], indirect=True)
on_macos = pytest.mark.parametrize("computer", ["Darwin"], indirect=True)
needs_tools = pytest.mark.skipif(not (all(TOOLS.values()) or "CI" in os.environ), reason=f"needs {', '.join(TOOLS)}")


class Computer:
    def __init__(self, folder):
        self.home = folder / ODD
        self.state = self.home / "state"
        self.manager = folder / "manager"
        self.program = self.home / "bin/mission-control"
        self.visited = folder / "visited"
        self.program.parent.mkdir(parents=True)
        self.program.symlink_to(PROGRAM)
        self.manager.mkdir()
        stand_in = (ROOT / "tests/stand_ins/service_manager.py").read_text()
        for name in ("systemctl", "launchctl"):
            self._add_program(name, f"#!{sys.executable}\n{stand_in}\nmain()\n")
        self._add_program("browser", f'#!/bin/sh\necho "$1" > {shlex.quote(str(self.visited))}\n')
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{self.manager}:{self.program.parent}",
            "BROWSER": str(self.manager / "browser"),
            "MISSION_CONTROL_HERMES_BIN": str(folder / "no-hermes"),
            "MISSION_CONTROL_CLAUDE_BIN": str(folder / "no-claude"),
        }
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def _add_program(self, name, text):
        (self.manager / name).write_text(text)
        (self.manager / name).chmod(0o755)

    def run(self, *arguments):
        call_command(*arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    def install(self):
        return self.run("install", "--yes", "--port", str(self.port))

    def files(self):
        return {path for path in self.home.rglob("*") if path.is_file() and path != self.program}

    def server_process(self):
        return psutil.Process(int((self.manager / "pid").read_text()))

    def shown(self):
        """The page that the browser was given."""
        wait_until(lambda: self.visited.exists() and self.visited.read_text())
        assert self.visited.read_text() == f"{(self.state / 'open.html').as_uri()}\n"
        return html.unescape((self.state / "open.html").read_text())

    def is_browser_unlocked(self):
        answer = httpx.get(re.search('href="(.+)"', self.shown())[1], trust_env=False)
        return "#key=" in answer.headers["location"]


@pytest.fixture
def computer(request, tmp_path, monkeypatch, settings):
    computer = Computer(tmp_path)
    settings.STATE_DIR = computer.state
    monkeypatch.setattr(platform, "system", lambda: getattr(request, "param", "Linux"))
    monkeypatch.setattr(sys, "argv", [str(computer.program)])
    monkeypatch.setattr(webbrowser, "open", webbrowser.GenericBrowser(computer.environment["BROWSER"]).open)
    with mock.patch.dict(os.environ, computer.environment, clear=True):
        yield computer
        subprocess.run([computer.manager / "systemctl", "stop", "it"], check=True)


@pytest.fixture
def written(computer):
    """Installs with a service manager that starts nothing."""
    (computer.manager / "refuses-start").touch()
    (computer.manager / "refuses-bootstrap").touch()

    def write():
        with pytest.raises(CommandError, match="failed: Failed to connect"):
            computer.install()
        return this_system().paths

    return write


@pytest.mark.live
@both_systems
def test_from_install_to_uninstall(computer):
    printed = computer.install()

    first = computer.server_process()
    assert f"running at http://127.0.0.1:{computer.port}" in printed
    assert (computer.manager / "enabled").exists()
    assert first.environ()["PATH"] == computer.environment["PATH"]
    server = server_if_running()
    headers = {"X-Claude-OS-Token": server.token}
    made = httpx.post(f"{server.origin}/__folders", json={"path": "~/Choir"}, headers=headers, trust_env=False)
    assert made.json()["path"] == str(computer.home / "Choir")

    assert "stopped and started again" in computer.install()
    assert computer.server_process().pid != first.pid

    subprocess.run([computer.manager / "systemctl", "stop", "it"], check=True)
    computer.run("open")
    assert computer.is_browser_unlocked()

    computer.run("uninstall", "--yes")
    assert server_if_running() is None
    assert not any(path.exists() for path in this_system().paths)
    assert not (computer.home / "Applications/Mission Control.app").exists()
    assert (computer.state / "mission-control.sqlite3").exists()
    assert "nothing to remove" in computer.run("uninstall")


@pytest.mark.live
@needs_tools
def test_menu_entry_is_valid_and_opens_an_unlocked_browser(computer):
    computer.install()
    entry = this_system().paths[1]

    validated = subprocess.run([TOOLS["desktop-file-validate"], entry], capture_output=True, text=True)
    subprocess.run([TOOLS["gio"], "launch", entry], check=True)

    assert (validated.returncode, validated.stdout) == (0, "")
    assert computer.is_browser_unlocked()


@pytest.mark.live
@on_macos
def test_app_opens_an_unlocked_browser(computer):
    computer.install()
    contents = computer.home / "Applications/Mission Control.app/Contents"
    info = plistlib.loads((contents / "Info.plist").read_bytes())

    subprocess.run([contents / "MacOS" / info["CFBundleExecutable"]], check=True)

    assert computer.is_browser_unlocked()
    with Image.open(contents / "Resources" / info["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"


@needs_tools
def test_systemd_reads_the_unit_as_it_was_meant(computer, written, tmp_path):
    unit = shutil.copy(written()[0], tmp_path)
    verify = [TOOLS["systemd-analyze"], "--user", "verify", unit]
    scratch = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "LANG": "C.UTF-8"}

    verified = subprocess.run(verify, env=scratch, capture_output=True, text=True)
    dump = subprocess.run(verify, env=scratch | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True).stdout

    assert verified.returncode == 0
    assert "mission-control" not in verified.stderr
    assert f"Environment: MISSION_CONTROL_HOME={computer.state}\n" in dump
    assert f"Environment: PATH={computer.environment['PATH']}\n" in dump
    assert "StandardOutput: null\n" in dump
    # The dump is quoted for a shell, and a doubled dollar is read only at the start.
    command = [re.sub(r"\\([$`])", r"\1", word) for word in shlex.split(re.search("Command Line: (.+)", dump)[1])]
    assert command[4] == str(computer.program).replace("$", "$$")


@on_macos
def test_launch_agent_starts_at_login_and_discards_the_unlock_link(computer, written):
    agent = plistlib.loads(written()[0].read_bytes())

    assert agent["RunAtLoad"] is True
    assert agent["ProgramArguments"][0] == str(computer.program)
    assert agent["StandardOutPath"] == "/dev/null"


@pytest.mark.parametrize(("has_desktop", "target"), [(True, "graphical-session"), (False, "default")])
def test_service_can_reach_the_screen(computer, written, has_desktop, target):
    os.environ["DISPLAY"] = ":7"
    if has_desktop:
        (computer.manager / "desktop").touch()

    unit = written()[0].read_text()

    assert f"WantedBy={target}.target" in unit
    assert ("DISPLAY=:7" in unit) is not has_desktop


@both_systems
def test_it_says_what_it_will_write_and_waits_for_a_yes(computer, monkeypatch):
    monkeypatch.setattr(sys, "stdin", StringIO("\n"))
    os.environ["ANTHROPIC_API_KEY"] = "sk-secret"

    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("install", port=computer.port, stdout=(printed := StringIO()))
    with pytest.raises(CommandError, match="add --yes"):
        computer.run("install", "--port", str(computer.port))

    assert computer.files() == set()
    assert [path for path in this_system().paths if str(path) not in printed.getvalue()] == []
    assert "It will not have ANTHROPIC_API_KEY." in printed.getvalue()
    assert "sk-secret" not in printed.getvalue()


@both_systems
def test_settings_are_kept_and_keys_are_not(computer, written, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    os.environ.update(HERMES_HOME="hermes", MISSION_CONTROL_CHECK_TIMEOUT="77", OPENAI_API_KEY="sk-secret")
    os.environ["PATH"] += ":relative"

    paths = written()

    service = paths[0].read_text()
    assert computer.files() == set(paths)
    assert str(tmp_path / "hermes") in service
    assert "MISSION_CONTROL_CHECK_TIMEOUT" in service
    assert "relative" not in service
    assert [path for path in paths if b"sk-secret" in path.read_bytes()] == []


@both_systems
def test_service_file_that_the_operator_wrote_is_kept(computer, written):
    (mine := this_system().service_file).parent.mkdir(parents=True)
    mine.write_text("Environment=MY_KEY=1")

    written()
    written()

    assert [kept.read_text() for kept in (computer.state / "replaced-services").iterdir()] == ["Environment=MY_KEY=1"]


def test_uninstall_waits_for_a_yes_and_then_disables_the_unit(computer, written, monkeypatch):
    paths = written()
    monkeypatch.setattr(sys, "stdin", StringIO("no\nyes\n"))

    with pytest.raises(CommandError, match="Nothing was changed"):
        computer.run("uninstall")
    assert computer.files() == set(paths)
    computer.run("uninstall")

    assert computer.files() == set()
    assert not (computer.manager / "enabled").exists()


@both_systems
def test_without_a_service_manager_nothing_is_written(computer):
    os.environ["PATH"] = str(computer.program.parent)

    with pytest.raises(CommandError, match="Nothing was written"):
        computer.install()

    assert computer.files() == set()


def test_line_break_in_a_setting_is_refused(computer):
    os.environ["MISSION_CONTROL_EDITOR"] = "code\nExecStartPre=/bin/false"

    with pytest.raises(CommandError, match="MISSION_CONTROL_EDITOR holds a line break"):
        computer.install()

    assert computer.files() == set()


def test_busy_or_impossible_port_is_refused(computer):
    with socket.create_server(("127.0.0.1", computer.port)), pytest.raises(CommandError, match="Another program"):
        computer.install()
    with pytest.raises(CommandError, match="Choose a port"):
        computer.run("install", "--yes", "--port", "0")

    assert computer.files() == set()


def test_folder_that_cannot_be_made_is_named(computer):
    (computer.home / ".local").touch()

    with pytest.raises(CommandError, match=r"Cannot use .*\.local"):
        computer.install()

    assert not this_system().is_installed()


def test_server_that_was_started_by_hand_is_left_running(server, computer, settings):
    settings.STATE_DIR, computer.port = server.state, server.port

    assert "started yourself is still running" in computer.install()
    computer.run("uninstall", "--yes")

    assert server_if_running().token == server.token


def test_service_that_does_not_come_up_says_where_to_look(computer, monkeypatch):
    computer.program.unlink()
    computer.program.symlink_to("/usr/bin/false")
    monkeypatch.setattr(waiting, "LONGEST_WAIT_SECONDS", 0)

    with pytest.raises(CommandError, match=r"did not start.*journalctl"):
        computer.install()


def test_open_with_no_terminal_shows_its_problem_in_the_browser(computer):
    with pytest.raises(CommandError, match="not running"):
        computer.run("open")

    assert "install</code> starts it" in computer.shown()
