"""What each route takes and answers. A test holds this table to the routes, and another to their real answers."""

from dataclasses import dataclass, field
from typing import Any

from agents.payloads import AgentPayload, PageQuery
from chat.api import payloads as chat
from chat.graphs.payloads import ProjectPayload
from config.openapi import shapes
from config.openapi.shapes import BYTES, FLAG, MOMENT, TEXT, WHOLE, Schema, many, maybe, record, ref, success, texts
from missions.api import payloads as missions
from missions.plans.validation import PlanPayload
from missions.runs import payloads as runs
from missions.runs.api import ACTIONS

JSON = "application/json"


@dataclass(frozen=True)
class Operation:
    summary: str
    # A payload class, or schemas by media type. For a GET it is the query.
    takes: Any = None
    answer: Schema = field(default_factory=success)
    status: int = 200
    media_types: tuple[str, ...] = (JSON,)
    headers: tuple[str, ...] = ()


MISSION = success(mission=ref("Mission"))
PREVIEW = success(preview=FLAG, url=TEXT, **shapes.DRAFT)
PLANNING = success(planning=ref("Planning"), url=TEXT)
RUN = success(run=ref("Run"), url=TEXT)
PROJECT = success(project=ref("Project"), url=TEXT)
FRAME = texts("missionId title binary_outcome deadline")
EDIT = record({**FRAME, "deadline_days": WHOLE, "mini_goals": many(record(shapes.EDITED_GOAL))}, version=TEXT)
LISTING = {"active": maybe(TEXT), "mission": maybe(ref("Mission")), "total": WHOLE, "warnings": many(TEXT)}
BACKUP = record(id=TEXT, saved_at=MOMENT, total=WHOLE, active_title=maybe(TEXT))
SESSION = record(**texts("id title conversation_id"), agent=shapes.AGENT, updated_at=MOMENT, elsewhere=FLAG)
MESSAGE = record(role=shapes.one_of("user", "assistant"), content=TEXT, at=MOMENT)
IMAGES = tuple(f"image/{kind}" for kind in ("png", "jpeg", "webp", "gif"))
STREAM: dict[str, Any] = {"answer": shapes.EVENT_STREAM, "media_types": ("text/event-stream",)}

_MISSIONS = {
    "GET": Operation("List missions, newest first", PageQuery, success(**LISTING, missions=many(ref("Mission")))),
    "GET /goal": Operation("Read a goal", missions.GoalQuery, success(goal=ref("Goal"), copy_text=TEXT)),
    "POST /preview": Operation("Store a plan as a draft", PlanPayload, PREVIEW),
    "POST /preview-reply": Operation("Store the plan in some text as a draft", missions.ReplyPayload, PREVIEW),
    "POST /optimize": Operation("Have an agent plan, in one call", missions.WishPayload, PREVIEW),
    "POST /revise": Operation("Have an agent revise a draft", missions.RevisePayload, PLANNING, 202),
    "POST /goal-text": Operation("Have an agent write one goal's text", missions.GoalTextPayload, success(text=TEXT)),
    "POST /revert": Operation("Make a draft's version the current one", missions.DraftPayload, PREVIEW),
    "GET /drafts": Operation("List drafts", PageQuery, success(total=WHOLE, drafts=many(record(**shapes.DRAFT)))),
    "POST /discard": Operation("Discard a draft", missions.DraftPayload),
    "POST /commit": Operation("Make a draft the active mission", missions.CommitPayload, MISSION, 201),
    "POST /create": Operation("Make a plan the active mission", PlanPayload, MISSION, 201),
    "POST /tick": Operation("Tick or untick a goal", missions.TickPayload, MISSION),
    "POST /set-active": Operation("Reactivate a mission", missions.ConfirmedPayload, MISSION),
    "POST /clear": Operation("Archive the active mission", missions.ClearPayload, success(active={"type": "null"})),
    "GET /edit": Operation("Read what can be edited", missions.MissionPayload, {"allOf": [success(), EDIT]}),
    "POST /edit": Operation("Edit a mission", {JSON: EDIT}, MISSION),
    "POST /notes": Operation("Set a goal's notes", missions.NotesPayload, MISSION),
    "POST /verdict": Operation("Say whether the outcome was achieved", missions.VerdictPayload, MISSION),
    "POST /delete": Operation("Delete an archived mission", missions.ConfirmedPayload),
    "GET /export": Operation("Export a mission", missions.ExportQuery, {}, media_types=("text/markdown", JSON)),
    "POST /report": Operation("Report a goal as ready for review", runs.ReportPayload),
    "POST /dismiss-report": Operation("Dismiss a report", missions.GoalRefPayload),
    "POST /planning-prompt": Operation(
        "Mint a planning prompt", AgentPayload, success(prompt=TEXT, expires_at=MOMENT)
    ),
    "GET /backups": Operation("List backups", answer=success(backups=many(BACKUP))),
    "POST /restore": Operation("Restore a backup", missions.RestorePayload, success(set_aside=maybe(TEXT))),
    "POST /start-afresh": Operation("Replace an unreadable file", answer=success(set_aside=TEXT)),
}
_PLANNINGS = {
    "POST": Operation("Have an agent ask its questions", missions.WishPayload, PLANNING, 202),
    "GET /{planning_id}": Operation("Read a planning", answer=PLANNING),
    "DELETE /{planning_id}": Operation("Discard a planning"),
    "POST /{planning_id}/ask": Operation("Ask for the questions again", missions.AskAgainPayload, PLANNING, 202),
    "POST /{planning_id}/write": Operation("Have the plan written", missions.AnswersPayload, PLANNING, 202),
    "POST /{planning_id}/cancel": Operation("Stop the agent", answer=PLANNING),
}
_RUNS = {
    "GET": Operation("List runs, newest first", runs.RunListQuery, success(runs=many(ref("Run")))),
    "POST": Operation("Start a run", runs.RunPayload, RUN, 201),
    "POST /contract": Operation(
        "Have an agent draft a contract", runs.PromptPayload, success(contract=ref("Contract"))
    ),
    "GET /{run_id}": Operation("Read a run", answer=RUN),
    **{
        f"POST /{{run_id}}/{name}": Operation(f"Act on a run: {name}", takes, RUN)
        for name, (_, takes) in ACTIONS.items()
    },
}
_GRAPHS = {
    "GET": Operation("List projects", answer=success(projects=many(ref("Project")))),
    "POST": Operation("Add a folder or a graph.json", ProjectPayload, PROJECT, 202),
    "GET /{project_id}": Operation("Read a project", answer=PROJECT),
    "DELETE /{project_id}": Operation("Remove our copy of a project's graph"),
    "POST /{project_id}/rebuild": Operation("Build it again", answer=PROJECT, status=202),
    "POST /{project_id}/cancel": Operation("Cancel its build", answer=PROJECT),
}
_CHAT = {
    "POST _chat": Operation("Start a turn, and stream it", chat.ChatPayload, **STREAM),
    "GET _chat/turns/{turn_id}/events": Operation("Replay and follow a turn", headers=("Last-Event-ID",), **STREAM),
    "POST _chat/turns/{turn_id}/stop": Operation("Stop a turn"),
    "POST _chat/turns/{turn_id}/answer": Operation("Answer an approval or a question", chat.AnswerPayload),
    "POST _image_upload": Operation("Upload an image", dict.fromkeys(IMAGES, BYTES), success(id=TEXT)),
    "GET _image/{image_id}": Operation("Read an uploaded image", answer=BYTES, media_types=IMAGES),
    "GET _sessions": Operation("List conversations", chat.SessionListQuery, success(sessions=many(SESSION))),
    "GET _session": Operation("Read a conversation", chat.SessionPayload, success(messages=many(MESSAGE))),
    "POST _session/delete": Operation("Delete our record of a conversation", chat.SessionPayload),
}
_SERVER = {
    "GET hermes_status": Operation(
        "Read each agent's health", answer=success(admin=FLAG, agents={"additionalProperties": ref("Health")})
    ),
    "POST hermes_status/check": Operation("Check an agent again", AgentPayload),
    "GET token": Operation("Exchange a browser key", answer=success(token=TEXT), headers=("X-Mission-Control-Key",)),
    "POST agent_token": Operation("Mint an agent token", answer=success(token=TEXT, expires_at=MOMENT)),
    "GET openapi.json": Operation("Read this description", answer=record(openapi=TEXT)),
}

_GROUPS = {
    "Missions": ("/__hermes_missions", _MISSIONS),
    "Planning": ("/__hermes_plannings", _PLANNINGS),
    "Runs": ("/__hermes_runs", _RUNS),
    "Graphs": ("/__graphs", _GRAPHS),
    "Chat": ("/__hermes", _CHAT),
    "Server": ("/__", _SERVER),
}
# By method and path: its tag, and the operation.
OPERATIONS = {
    (key.partition(" ")[0], prefix + key.partition(" ")[2]): (tag, operation)
    for tag, (prefix, group) in _GROUPS.items()
    for key, operation in group.items()
}
