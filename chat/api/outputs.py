from rest_framework import fields

from agents.outputs import AgentName
from chat.models import Turn
from core.outputs import Output, output, texts

SessionOutput = output(
    "Session",
    **texts("id", "title", "conversation_id"),
    agent=AgentName(),
    updated_at=fields.DateTimeField(),
    elsewhere=fields.BooleanField(),
)

RuleOutput = output("Rule", **texts("id", "scope", "tool", "covers"), agent=AgentName())


class MessageOutput(Output):
    role = fields.ChoiceField(["user", "assistant"])
    content = fields.CharField(source="text")
    at = fields.DateTimeField()


class UsageOutput(Output):
    model = fields.CharField()
    input_tokens = fields.IntegerField(allow_null=True)
    output_tokens = fields.IntegerField(allow_null=True)
    cost_usd = fields.FloatField(allow_null=True)


InfoEvent = output(
    "InfoEvent",
    kind=fields.ChoiceField(["start", "notice", "reasoning", "tool", "reset", "approval", "question", "answered"]),
    message=fields.CharField(),
    **texts("turnId", "conversationId", "requestId", "toolId", "parentId", "tool", "state", required=False),
    **texts("output", "outcome", "text", "reason", "language", "diff", "path", "covers", required=False),
    **texts("why", "firstWords", required=False),
    discard=fields.IntegerField(required=False),
    choices=fields.ListField(child=fields.CharField(), required=False),
    descriptions=fields.ListField(child=fields.CharField(), required=False),
    multiple=fields.BooleanField(required=False),
    denied=fields.BooleanField(required=False),
)


class DoneEvent(Output):
    sessionId = fields.CharField()
    usage = UsageOutput()


class ErrorEvent(DoneEvent):
    code = fields.ChoiceField(
        [state for state in Turn.State.values if state not in (Turn.State.RUNNING, Turn.State.DONE)]
    )
    message = fields.CharField()
    reason = fields.CharField(required=False)


ChunkEvent = output("ChunkEvent", **texts("text"))
# A stream replays each event as `chat.turns.wire` wrote it to the journal, so for a stream these only describe it.
EVENTS: dict[str, type[Output]] = {"chunk": ChunkEvent, "info": InfoEvent, "done": DoneEvent, "error": ErrorEvent}
