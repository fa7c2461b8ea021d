import html
import re
import subprocess

from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.server import wait_until


def steps_to_propose(offered, arguments):
    if "tool_call" in offered.tools:
        # Today's Hermes offers such tools through one that calls them by name.
        call = {"name": "mcp__mission_control__propose_plan", "arguments": arguments}
        return [Step(tool=("tool_call", {"calls": [call]}))]
    if not (found := re.search(r"mcp[\w-]+propose_plan", f"{offered.tools} {offered.text}")):
        return []
    # Claude Code only names such a tool, until the model asks for it.
    loading = [] if found[0] in offered.tools else [Step(tool=("ToolSearch", {"query": f"select:{found[0]}"}))]
    return [*loading, Step(tool=(found[0], arguments))]


def test_agent_connects_by_the_overviews_command_and_proposes_a_plan(own_rig):
    rig = own_rig(start=False)
    # Claude Code gives an MCP server two seconds to start, which a busy machine does not always meet.
    rig.server.env["CLAUDE_CODE_MCP_STARTUP_WAIT_MS"] = "60000"
    server = rig.server.start()
    page = server.operator.get(f"/agents/{rig.agent}/overview").text
    program, arguments = html.unescape(re.search(r'data-copy="(\w+ mcp add[^"]+)"', page)[1]).split(" ", 1)
    ours = server.env[f"MISSION_CONTROL_{program.upper()}_BIN"]
    # Hermes asks whether to enable the tools.
    subprocess.run(f"{ours} {arguments}", shell=True, env=server.env, cwd=rig.workspace, input=b"y\n", check=True)

    def proposes():
        # Hermes may ask the model before it has heard from the server. It then does not know the tool yet.
        rig.model.reset()
        rig.chat()
        if not (steps := steps_to_propose(rig.model.asked[0], {"plan": make_plan(title="Short")})):
            return False
        rig.model.says(*steps, "Proposed.")
        rig.chat(yolo=True)
        return "aim for 6-8" in rig.model.asked[-1].last

    wait_until(proposes, timeout=120)

    assert server.sql("SELECT by_agent FROM missions_draft") == [(1,)]
    assert not server.file.exists()
