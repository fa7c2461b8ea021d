"""What the operator is told of an agent that is missing, broken or slow to answer."""

import pytest

from agents.drivers import DRIVERS
from agents.health import MONITORS, Monitor
from tests.support.http import refusal
from tests.support.rig import Rig
from tests.support.runs import request_run


@pytest.fixture
def rig_with_program(app, workspace, settings, monkeypatch, tmp_path):
    """Makes a rig in this process whose real driver finds this script as its program."""

    def make(slug, script):
        (program := tmp_path / "agent").write_text(script)
        program.chmod(0o755)
        settings.PROGRAMS = {**settings.PROGRAMS, DRIVERS[slug].program.variable: str(program)}
        monkeypatch.setitem(MONITORS, slug, Monitor(DRIVERS[slug]))
        return Rig(app, None, slug, workspace)

    return make


def test_missing_agent_is_503(app):
    assert refusal(app.operator.post("/__hermes_chat", json={"prompt": "Hello"})) == (503, "agent_unavailable")
    assert refusal(app.post("optimize", {"input": "A guide"})) == (503, "agent_unavailable")


@pytest.mark.parametrize("slug", list(DRIVERS))
@pytest.mark.parametrize(
    ("script", "problem"),
    [("#!/gone/python3\n", "its interpreter, /gone/python3, is gone"), ("#!/bin/sh\necho Oops; exit 1\n", "Oops")],
    ids=["interpreter", "crash"],
)
def test_broken_program_never_looks_ready(rig_with_program, slug, script, problem):
    health = rig_with_program(slug, script).health()

    assert health["state"] == "broken"
    assert health["ready"] is False
    assert problem in health["problem"]


def test_fallback_is_never_passed_off_as_the_goal_loop(rig_with_program, settings):
    settings.HERMES_TRANSPORT = "cli"
    rig = rig_with_program("hermes", "#!/bin/sh\nexit 1\n")

    response = request_run(rig)

    assert refusal(response) == (503, "agent_unavailable")
    assert "gateway" in response.json()["error"]
    assert "HERMES_TRANSPORT is cli" in response.json()["error"]
    assert rig.server.sql("SELECT * FROM missions_run") == []


def test_no_page_waits_for_a_check_that_hangs(rig_with_program, tmp_path):
    rig = rig_with_program("claude-code", f"#!/bin/sh\nuntil test -f {tmp_path}/go; do sleep 0.02; done; exit 1\n")

    assert "Checking" in rig.server.visitor.get("/agents/claude-code/overview").text

    (tmp_path / "go").touch()
    assert rig.health()["state"] == "broken"


@pytest.mark.stand_in
def test_a_first_start_opens_on_the_agent_that_is_installed(own_rig, agent):
    server = own_rig(first_start=True).server

    for address in ("/", server.unlock_url):
        assert server.client().get(address).headers["location"].partition("#")[0] == f"/agents/{agent}"
