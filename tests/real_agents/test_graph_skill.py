import subprocess

from tests.support.graphs import built, workshop_in


def test_switch_gives_the_agent_the_real_graphify_skill(own_rig, tmp_path):
    rig = own_rig()
    server, platform = rig.server, rig.agent.removesuffix("-code")
    # With no PATH, graphify can start no agent of its own accord.
    install = [server.program.with_name("graphify"), "install", "--platform", platform]
    subprocess.run(install, env={**server.env, "PATH": str(tmp_path)}, cwd=rig.workspace, check=True)
    # graphify ignores HERMES_HOME.
    rig.configure_hermes(skills={"external_dirs": ["~/.hermes/skills"]})
    project = built(server, workshop_in(tmp_path))

    turn = rig.chat(graphId=project["id"], graph=True)

    asked = rig.model.asked[0]
    assert turn.infos("notice") == []
    assert (
        "graphify-out" in asked.system + asked.text
        if rig.agent == "hermes"
        else "Use the graphify skill" in asked.last
    )
