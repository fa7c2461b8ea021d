"""The docs keep up with the product."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from config.cli import COMMANDS
from tests.support.routes import http_routes, socket_routes

ROOT = Path(__file__).parents[2]
API = (ROOT / "docs/api.md").read_text()


def documented_routes():
    """A section may say which prefix its paths are under."""
    for section in API.split("\n## "):
        prefix = "".join(re.findall(r"Paths are under `([^`]+)`", section))
        yield prefix
        for path in re.findall(r"`(?:(?:GET|POST|DELETE) )?(/[^` ?]+)", section):
            yield path if path.startswith("/__") else prefix + path


def test_every_route_is_documented():
    routes = {
        re.sub("<.+?>", "<id>", route) for route in (*http_routes(), *socket_routes()) if route.startswith("/__")
    }

    assert routes - set(documented_routes()) == set()


def test_every_setting_and_command_is_documented():
    settings = set(re.findall(r'"((?:MISSION_CONTROL|HERMES)_[A-Z_]+)"', (ROOT / "config/settings.py").read_text()))
    commands = {path.stem for path in (ROOT / "config/management/commands").glob("[a-z]*.py")}
    first_cells = " ".join(re.findall(r"^\| (.+?) \|", (ROOT / "docs/commands.md").read_text(), re.MULTILINE))
    documented = {*re.findall(r"`(\w+)", first_cells), "runserver"}

    assert len(settings) > 10
    assert (settings | commands) - documented == set()
    assert commands == {*COMMANDS, "runserver"}


def test_links_between_docs_lead_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower(), (page, anchor)


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_curl_examples_work(own_rig):
    server = own_rig().server
    script = "\n".join(re.findall(r"```sh\n(.*?)```", API, re.DOTALL)).replace(":8081", f":{server.port}")
    env = {**server.env, "PATH": f"{server.program.parent}:{server.env['PATH']}"}

    ran = subprocess.run(["bash", "-euo", "pipefail", "-c", script], env=env, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "event: done" in ran.stdout
    assert [goal["status"] for goal in json.loads(server.run("status", "--json").stdout)["mission"]["mini_goals"]] == [
        "done"
    ]
