import pytest

from tests.support.rig import Programs
from tests.support.server import wait_until

BIN = {"hermes": "HERMES_BIN", "claude-code": "CLAUDE_BIN"}


def test_ready_agent_has_a_version_and_a_model(rig, programs):
    health = rig.health()

    assert (health["installed"], health["ready"], health["problem"]) == (True, True, None)
    assert (health["note"], health["losses"]) == (None, [])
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
    assert (health["installed"], health["ready"]) == (True, False)
    assert (doctor.returncode, health["fix"] in doctor.stdout) == (1, True)
    assert health["fix"] in rig.server.visitor.get(f"/agents/{rig.agent}/overview").text


@pytest.mark.stand_in
@pytest.mark.parametrize(
    ("script", "problem"),
    [("#!/gone/python3\n", "its interpreter, /gone/python3, is gone"), ("#!/bin/sh\necho Oops; exit 1\n", "Oops")],
    ids=["interpreter", "crash"],
)
def test_broken_program_never_looks_ready(own_rig, agent, tmp_path, script, problem):
    program = tmp_path / "agent"
    program.write_text(script)
    program.chmod(0o755)

    health = own_rig(**{BIN[agent]: program}).health()

    assert (health["state"], health["ready"]) == ("broken", False)
    assert problem in health["problem"]


def test_with_no_agent_everything_else_works(seeded):
    status = seeded.visitor.get("/__hermes_status").json()

    assert [(one["installed"], one["ready"]) for one in status["agents"].values()] == [(False, False)] * 2
    assert "MISSION_CONTROL_HERMES_BIN" in status["agents"]["hermes"]["problem"]
    for page in ("", "/chat", "/overview", "/sessions", "/memory", "/skills"):
        assert seeded.operator.get(f"/agents/hermes{page}").status_code == 200
    doctor = seeded.run("doctor")
    assert (doctor.returncode, "Hermes: not installed" in doctor.stdout) == (0, True)


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_no_page_waits_for_a_check_that_hangs(own_rig, tmp_path):
    program = tmp_path / "agent"
    program.write_text("#!/bin/sh\nexec sleep 120\n")
    program.chmod(0o755)

    assert "Checking" in own_rig(CLAUDE_BIN=program).server.visitor.get("/agents/claude-code/overview").text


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
    for loss in ("denies an approval by itself", "table state_meta", "table messages"):
        assert loss in doctor.stdout
        assert loss in rig.server.log.read_text()
    assert len(health["losses"]) == 3


@pytest.mark.only("hermes")
def test_profile_that_does_not_exist_is_named_and_starts_nothing(own_rig):
    rig = own_rig(start=False)
    (rig.server.file.parent / "active_profile").write_text("gone")
    rig.server.start()

    assert rig.health()["fix"] == "hermes profile use default"
    assert "active profile, gone, does not exist" in rig.send().ending["message"]
    assert not (rig.server.file.parent / "profiles").exists()
