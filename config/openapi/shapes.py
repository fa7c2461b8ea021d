"""The API's answers, as JSON Schema."""

from typing import Any

from agents.driver import Readiness
from agents.events import Ruling
from agents.presentation import AGENTS
from chat.models import Project
from missions.models import Planning
from runs.machine import State

Schema = dict[str, Any]

TEXT: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
FLAG: Schema = {"type": "boolean"}
MOMENT: Schema = {"type": "string", "format": "date-time"}
BYTES: Schema = {"type": "string", "format": "binary"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def many(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def maybe(schema: Schema) -> Schema:
    return {"oneOf": [schema, {"type": "null"}]}


def one_of(*words: str) -> Schema:
    return {"type": "string", "enum": list(map(str, words))}


def record(optional: dict[str, Schema] | None = None, /, **required: Schema) -> Schema:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def texts(names: str) -> dict[str, Schema]:
    return dict.fromkeys(names.split(), TEXT)


def success(**fields: Schema) -> Schema:
    return record(ok={"const": True}, **fields)


def failure(codes: list[str]) -> Schema:
    fields = {"fields": {"type": "object", "additionalProperties": TEXT}}
    return record(fields, ok={"const": False}, code=one_of(*codes), error=TEXT)


ACTOR = one_of("hermes", "human")
AGENT = one_of(*AGENTS)
EDITED_GOAL = {**texts("id title done_when full_prompt estimate"), "actor": ACTOR, "checks": many(TEXT)}
USAGE = record(model=TEXT, input_tokens=maybe(WHOLE), output_tokens=maybe(WHOLE), cost_usd=maybe(NUMBER))
DRAFT = {"draft_id": TEXT, "mission": ref("Mission"), "warnings": many(record(**texts("field code message")))}

COMPONENTS = {
    "Goal": record(
        {"checks": many(TEXT), "done_at": MOMENT, "notes": TEXT},
        **texts("id title done_when full_prompt estimate"),
        num=WHOLE,
        actor=ACTOR,
        status=one_of("queued", "done"),
    ),
    "Mission": record(
        {"workspace": TEXT, "verdict": record(achieved=FLAG, note=TEXT, at=maybe(MOMENT))},
        **texts("id title binary_outcome"),
        schema_version=WHOLE,
        deadline_days=maybe(WHOLE),
        deadline_iso=maybe(MOMENT),
        created_at=maybe(MOMENT),
        image_path=maybe(TEXT),
        mini_goals=many(ref("Goal")),
    ),
    "Planning": record(
        **texts("id wish instruction problem"),
        agent=AGENT,
        state=one_of(*Planning.State.values),
        questions=many(TEXT),
        answers=many(TEXT),
        draft_id=maybe(TEXT),
    ),
    "Contract": record(texts("outcome verify constraints boundaries stop_when")),
    "Run": record(
        **texts("id title missionId goalId model workspace reason prompt summary"),
        agent=AGENT,
        state=one_of(*State.values),
        yolo=FLAG,
        turns=WHOLE,
        seconds=NUMBER,
        costUsd=maybe(NUMBER),
        maxTurns=WHOLE,
        maxMinutes=NUMBER,
        maxCostUsd=NUMBER,
        contract=ref("Contract"),
        subgoals=many(TEXT),
        verdicts=many(record(turn=WHOLE, verdict=one_of(*Ruling), reason=TEXT)),
        checks=many(record(command=TEXT, passed=maybe(FLAG), output=TEXT)),
        changes=record({"files": many(record(**texts("path kind"))), "total": WHOLE, **texts("diff note")}),
        requests=many(ref("InfoEvent")),
    ),
    "Project": record(
        **texts("id name path problem"),
        **dict.fromkeys(("nodeCount", "edgeCount", "communityCount", "extractedCount", "droppedLinkCount"), WHOLE),
        state=one_of(*Project.State.values),
        sourceGone=FLAG,
        progress=maybe(TEXT),
    ),
    "Health": record(
        **dict.fromkeys(("version", "model", "problem", "fix", "note", "profile"), maybe(TEXT)),
        losses=many(TEXT),
        installed=FLAG,
        ready=FLAG,
        state=one_of(*Readiness),
    ),
    "ChunkEvent": record(text=TEXT),
    "InfoEvent": record(
        {
            **texts("turnId conversationId requestId toolId tool state output outcome text"),
            **texts("reason language diff path parentId"),
            "discard": WHOLE,
            "choices": many(TEXT),
            "descriptions": many(TEXT),
            "multiple": FLAG,
        },
        kind=one_of("start", "notice", "reasoning", "tool", "reset", "approval", "question", "answered"),
        message=TEXT,
    ),
    "DoneEvent": record(sessionId=TEXT, usage=USAGE),
    "ErrorEvent": record(
        {"reason": TEXT},
        **texts("message sessionId"),
        code=one_of("agent_failed", "auth_failed", "timeout", "stopped", "interrupted"),
        usage=USAGE,
    ),
}

EVENT_STREAM = {
    "description": "One server-sent event. Exactly one `done` or `error` ends the stream.",
    "oneOf": [
        record(
            id=TEXT,
            event={"const": name},
            data={**TEXT, "contentMediaType": "application/json", "contentSchema": ref(f"{name.title()}Event")},
        )
        for name in ("chunk", "info", "done", "error")
    ],
}
