"""For an agent in its own terminal. It holds only the agent token, so it can neither commit nor tick."""

from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

from django.core.management import CommandError
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from config.autopilot_state import statuses_by_mission
from config.server.client import call
from config.server.instance import running_server
from missions.plans.prompt import planning_guide
from missions.store import file_repository
from runs.api.autopilot_outputs import AutopilotOutput

Json = dict[str, Any]

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
TELLS_THE_OPERATOR = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)

server = MCPServer(
    "mission-control",
    version=version("mission-control"),
    instructions=(
        "The operator's mission board. Read the mission and its goals, propose a plan, or report a goal as ready. "
        "Only the operator commits a plan or ticks a goal: never edit missions.json."
    ),
    log_level="WARNING",
)


@server.tool(annotations=READS)
def get_mission() -> Json:
    """The active mission: its outcome, deadline and goals, each with its status and whether it is ready.

    `autopilot` says which goals Mission Control runs by itself, and what each waits for. Leave those goals to it.
    `branch`, if it is there, is the git branch that gets the accepted work. Only the operator pushes it.
    """
    mission = _active_mission()
    status = statuses_by_mission(file_repository(keep_backups=False).read()).get(mission["id"])
    autopilot = AutopilotOutput(status).data if status else None
    return {**mission, "mini_goals": list(map(_without_text, mission["mini_goals"])), "autopilot": autopilot}


@server.tool(annotations=READS)
def get_next_goal() -> Json:
    """The first goal that is ready, with its brief. One whose actor is "human" is the operator's to do."""
    mission = _active_mission()
    goal = next((goal for goal in mission["mini_goals"] if goal["ready"]), None)
    if goal:
        return _with_brief(mission, goal)
    is_complete = all(one["status"] == "done" for one in mission["mini_goals"])
    message = "Every goal is done." if is_complete else "No goal is ready: the next waits for its not_before date."
    return {"goal": None, "brief": None, "message": message}


@server.tool(annotations=READS)
def get_goal(goal: str | int) -> Json:
    """A goal of the active mission, by its id or number, with its brief."""
    mission = _active_mission()
    return _with_brief(mission, _find(mission, goal))


@server.tool(annotations=READS, structured_output=False)
def get_planning_guide() -> str:
    """How to plan a mission with the operator, and the shape of a plan. Read it before propose_plan."""
    return planning_guide()


@server.tool(annotations=TELLS_THE_OPERATOR)
def propose_plan(plan: Json) -> Json:
    """Store a plan as a draft for the operator to decide on. The answer holds the review's advice.

    plan is {title, binary_outcome, deadline_days, mini_goals: [{title, actor, done_when, estimate, full_prompt}]},
    where actor is "agent" or "human". A goal may also have after, not_before, due, deliverables, attended and checks,
    and the plan may have measure, setup and facts; get_planning_guide explains them.
    """
    answer = _call("/__hermes_missions/preview", plan)
    said = "The draft awaits the operator in Mission Control. Nothing is committed."
    return {"draft_id": answer["draft_id"], "message": said, "advice": answer["warnings"]}


@server.tool(annotations=TELLS_THE_OPERATOR, structured_output=False)
def report_goal(goal: str | int, note: str) -> str:
    """Tell the operator that a goal, by its id or number, is ready for review. Say what you did, and where it is."""
    mission = _active_mission()
    _call(
        "/__hermes_missions/report", {"missionId": mission["id"], "goalId": _find(mission, goal)["id"], "note": note}
    )
    return "The operator has been told. The goal stays unticked until they have checked it."


def _call(path: str, body: Json | None = None) -> Json:
    # Looked up each time, since a restart changes the token and perhaps the port.
    try:
        return call(running_server(as_agent=True), path, body)
    except CommandError as refusal:
        raise ToolError(str(refusal)) from None


def _active_mission() -> Json:
    mission: Json | None = _call("/__hermes_missions?limit=1")["mission"]
    if mission is None:
        raise ToolError("There is no active mission. get_planning_guide says how to propose one.")
    return mission


def _find(mission: Json, wanted: str | int) -> Json:
    for field in ("id", "num"):
        found: list[Json] = [goal for goal in mission["mini_goals"] if str(goal[field]) == str(wanted).strip()]
        if len(found) == 1:
            return found[0]
    raise ToolError("No single goal has that id or number; get_mission lists them.")


def _with_brief(mission: Json, goal: Json) -> Json:
    query = urlencode({"missionId": mission["id"], "id": goal["id"]})
    return {"goal": _without_text(goal), "brief": _call(f"/__hermes_missions/goal?{query}")["copy_text"]}


def _without_text(goal: Json) -> Json:
    return {name: value for name, value in goal.items() if name != "full_prompt"}
