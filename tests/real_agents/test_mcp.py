import html
import re
import subprocess

from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.server import wait_until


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

    def first_request_if_connected():
        # Hermes may ask the model before it has heard from the server.
        asked_before = len(rig.model.asked)
        rig.chat()
        asked = rig.model.asked[asked_before]
        return re.search("propose_plan|tool_call", f"{asked.tools} {asked.text}") and asked

    offered, arguments = wait_until(first_request_if_connected, timeout=90), {"plan": make_plan(title="Short")}
    if "tool_call" in offered.tools:
        # Today's Hermes offers such tools through one that calls them by name.
        call = {"name": "mcp__mission_control__propose_plan", "arguments": arguments}
        steps = [Step(tool=("tool_call", {"calls": [call]}))]
    else:
        tool = re.search(r"mcp[\w-]+propose_plan", f"{offered.tools} {offered.text}")[0]
        # Claude Code only names such a tool, until the model asks for it.
        loading = [] if tool in offered.tools else [Step(tool=("ToolSearch", {"query": f"select:{tool}"}))]
        steps = [*loading, Step(tool=(tool, arguments))]
    rig.model.says(*steps, "Proposed.")

    rig.chat(yolo=True)

    assert "aim for 6-8" in rig.model.asked[-1].last
    assert server.sql("SELECT by_agent FROM missions_draft") == [(1,)]
    assert not server.file.exists()
