"""What each route takes and answers. A test holds this table to the routes, and another to their real answers."""

from dataclasses import dataclass, field, replace
from typing import Any

from agents.payloads import AgentPayload
from chat.api import payloads as chat
from chat.graphs.payloads import ProjectPayload
from chat.images import KINDS
from config.openapi import shapes
from config.openapi.shapes import BYTES, FLAG, MOMENT, TEXT, WHOLE, Schema, many, maybe, record, ref, success, texts
from core.payloads import PageQuery
from missions.api import payloads as missions
from missions.plans.validation import PlanPayload
from runs import payloads as runs
from runs.api import ACTIONS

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
    # Besides the statuses that any route, or any write, can answer with.
    refuses: tuple[int, ...] = ()
    tag: str = ""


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
IMAGES = tuple(f"image/{kind}" for kind in KINDS)
ASKS_AN_AGENT = (502, 503)
STREAM: dict[str, Any] = {"answer": shapes.EVENT_STREAM, "media_types": ("text/event-stream",)}

_MISSIONS = {
    "GET": Operation("List missions, newest first", PageQuery, success(**LISTING, missions=many(ref("Mission")))),
    "GET /goal": Operation("Read a goal", missions.GoalQuery, success(goal=ref("Goal"), copy_text=TEXT)),
    "POST /preview": Operation("Store a plan as a draft", PlanPayload, PREVIEW),
    "POST /preview-reply": Operation("Store the plan in some text as a draft", missions.ReplyPayload, PREVIEW),
    "POST /optimize": Operation(
        "Have an agent plan, in one call", missions.WishPayload, PREVIEW, refuses=ASKS_AN_AGENT
    ),
    "POST /revise": Operation("Have an agent revise a draft", missions.RevisePayload, PLANNING, 202, refuses=(503,)),
    "POST /goal-text": Operation(
        "Have an agent write one goal's text", missions.GoalTextPayload, success(text=TEXT), refuses=ASKS_AN_AGENT
    ),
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
    "POST /report": Operation("Report a goal as ready for review", missions.ReportPayload),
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
    "POST": Operation("Start a run", runs.RunPayload, RUN, 201, refuses=(503,)),
    "POST /contract": Operation(
        "Have an agent draft a contract", runs.PromptPayload, success(contract=ref("Contract")), refuses=ASKS_AN_AGENT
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
    "POST /__hermes_chat": Operation("Start a turn, and stream it", chat.ChatPayload, refuses=(503,), **STREAM),
    "GET /__hermes_chat/turns/{turn_id}/events": Operation(
        "Replay and follow a turn", headers=("Last-Event-ID",), **STREAM
    ),
    "POST /__hermes_chat/turns/{turn_id}/stop": Operation("Stop a turn"),
    "POST /__hermes_chat/turns/{turn_id}/answer": Operation("Answer an approval or a question", chat.AnswerPayload),
    "POST /__hermes_image_upload": Operation("Upload an image", dict.fromkeys(IMAGES, BYTES), success(id=TEXT)),
    "GET /__hermes_image/{image_id}": Operation("Read an uploaded image", answer=BYTES, media_types=IMAGES),
    "GET /__hermes_sessions": Operation("List conversations", chat.SessionListQuery, success(sessions=many(SESSION))),
    "GET /__hermes_session": Operation("Read a conversation", chat.SessionPayload, success(messages=many(MESSAGE))),
    "POST /__hermes_session/delete": Operation("Delete our record of a conversation", chat.SessionPayload),
}
_SERVER = {
    "GET /__hermes_status": Operation(
        "Read each agent's health", answer=success(admin=FLAG, agents={"additionalProperties": ref("Health")})
    ),
    "POST /__hermes_status/check": Operation("Check an agent again", AgentPayload),
    "GET /__token": Operation(
        "Exchange a browser key", answer=success(token=TEXT), headers=("X-Mission-Control-Key",)
    ),
    "POST /__agent_token": Operation("Mint an agent token", answer=success(token=TEXT, expires_at=MOMENT)),
    "GET /__openapi.json": Operation("Read this description", answer=record(openapi=TEXT)),
}

# By tag: the prefix of its paths, its operations, and how any of them may refuse.
_GROUPS: dict[str, tuple[str, dict[str, Operation], tuple[int, ...]]] = {
    "Missions": ("/__hermes_missions", _MISSIONS, (404, 409)),
    "Planning": ("/__hermes_plannings", _PLANNINGS, (404, 409, 503)),
    "Runs": ("/__hermes_runs", _RUNS, (404, 409)),
    "Graphs": ("/__graphs", _GRAPHS, (404, 409, 503)),
    "Chat": ("", _CHAT, (404, 409)),
    "Server": ("", _SERVER, ()),
}
OPERATIONS = {
    (key.partition(" ")[0], prefix + key.partition(" ")[2]): replace(one, tag=tag, refuses=one.refuses + refuses)
    for tag, (prefix, group, refuses) in _GROUPS.items()
    for key, one in group.items()
}
