import asyncio

import pytest

from agents import health as monitoring
from agents.driver import Health, Readiness
from agents.presentation import DEFAULT_AGENT
from tests.support.memory_driver import MemoryDriver
from tests.support.model import Step
from tests.support.rig import Programs
from tests.support.server import wait_until


def test_ready_agent_has_a_version_and_a_model(rig, programs):
    health = rig.health()

    assert health["installed"] is True
    assert health["ready"] is True
    assert health["problem"] is None
    assert health["note"] is None
    assert health["losses"] == []
    hermes_version = "0.22.2.post1" if programs is Programs.HERMES_NEXT else "0.19.0"
    expected = {"hermes": (hermes_version, "scripted-1"), "claude-code": ("2.1.358", "default")}
    assert (health["version"], health["model"]) == expected[rig.agent]


def test_agent_that_is_not_set_up_names_the_command(own_rig):
    rig = own_rig(start=False)
    (rig.server.file.parent / "config.yaml").unlink()
    del rig.server.env["ANTHROPIC_API_KEY"]
    rig.server.start()

    health, doctor = rig.health(), rig.server.run("doctor")

    expected = {"hermes": ("not_configured", "hermes setup"), "claude-code": ("logged_out", "claude auth login")}
    assert (health["state"], health["fix"]) == expected[rig.agent]
    assert health["installed"] is True
    assert health["ready"] is False
    assert doctor.returncode == 1
    assert health["fix"] in doctor.stdout
    assert health["fix"] in rig.server.visitor.get(f"/agents/{rig.agent}/overview").text


@pytest.mark.only("hermes")
def test_banner_goes_as_soon_as_the_settings_are_corrected(own_rig):
    rig = own_rig(start=False)
    config = rig.server.file.parent / "config.yaml"
    correct = config.read_text()
    config.unlink()
    rig.server.start()
    rig.health()
    assert 'id="unready"' in rig.server.operator.get("/agents/hermes/chat").text

    config.write_text(correct)

    assert 'id="unready"' not in rig.server.operator.get("/agents/hermes/chat").text
    assert rig.health()["ready"]


def test_refused_login_is_forgotten_when_the_settings_change(own_rig):
    rig = own_rig()
    rig.health()
    rig.model.says(Step(status=401))
    rig.send().finish()
    assert rig.health()["state"] == "logged_out"

    if rig.agent == "hermes":
        rig.configure_hermes(model={"api_key": "corrected"})
    else:
        (rig.server.home / ".claude/settings.json").write_text("{}")

    assert rig.health()["ready"]


def test_with_no_agent_everything_else_works(seeded):
    status = seeded.visitor.get("/__hermes_status").json()

    for health in status["agents"].values():
        assert health["installed"] is False
        assert health["ready"] is False
    assert "MISSION_CONTROL_HERMES_BIN" in status["agents"]["hermes"]["problem"]
    for page in ("", "/chat", "/overview", "/sessions", "/memory", "/skills"):
        assert seeded.operator.get(f"/agents/hermes{page}").status_code == 200
    doctor = seeded.run("doctor")
    assert doctor.returncode == 0
    assert "Hermes: not installed" in doctor.stdout


@pytest.mark.only("hermes")
def test_gateway_is_warmed_restarted_and_extras_are_ended(own_rig):
    rig = own_rig(start=False, IDLE_TIMEOUT=1)
    # Today's Hermes would note this in its config during the first turn, and a changed config renews the gateway.
    rig.configure_hermes(onboarding={"seen": {"profile_build_offered": True}})
    rig.server.start()
    rig.health()
    (warm,) = rig.gateways()

    warm.kill()
    (second,) = wait_until(lambda: [one for one in rig.gateways() if one != warm])
    rig.chat()
    rig.chat(toolsets="file")

    assert wait_until(lambda: rig.gateways() == [second])


@pytest.mark.stand_in
@pytest.mark.only("hermes")
def test_missing_patch_and_changed_table_are_logged_and_doctor_says_what_is_lost(own_rig, tmp_path):
    rig = own_rig(start=False)
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/approval.py").touch()
    python = rig.server.folder / "bin/python"
    python.write_text(python.read_text().replace('PYTHONPATH="', f'PYTHONPATH="{tmp_path}:'))
    database = rig.server.file.with_name("state.db")
    for table in ("messages (id, session_id, role, content)", "state_meta (name)"):
        rig.server.sql(f"CREATE TABLE {table}", database)
    rig.server.sql("CREATE TABLE sessions (id, source, title, started_at, message_count)", database)
    rig.server.start()

    health, doctor = rig.health(), rig.server.run("doctor")

    assert health["ready"]
    for loss in ("denies an approval by itself", "table state_meta", "no tool calls", "from elsewhere"):
        assert loss in doctor.stdout
        assert loss in rig.server.log.read_text()
    assert len(health["losses"]) == 4


@pytest.mark.only("hermes")
def test_profile_that_does_not_exist_is_named_and_starts_nothing(own_rig):
    rig = own_rig(start=False)
    (rig.server.file.parent / "active_profile").write_text("gone")
    rig.server.start()

    assert rig.health()["fix"] == "hermes profile use default"
    assert "active profile, gone, does not exist" in rig.send().ending["message"]
    assert not (rig.server.file.parent / "profiles").exists()


def test_checking_again_does_not_settle_for_a_look_that_began_earlier(app, monkeypatch):
    async def scenario():
        versions, may_end = iter(["old", "new"]), asyncio.Event()

        async def examine(driver):
            version = next(versions)
            await may_end.wait()
            return Health(Readiness.READY, version=version)

        monkeypatch.setattr(monitoring, "examine", examine)
        monitor = monitoring.Monitor(MemoryDriver(DEFAULT_AGENT, script=None))
        await monitor.current()
        asyncio.get_running_loop().call_soon(may_end.set)
        await monitor.check_again()
        return await monitor.current()

    assert app.on_loop(scenario()).version == "new"
