"""The operator's comments on a run's files, which go to the agent together. Call these on the server's loop."""

from typing import TypedDict
from uuid import UUID, uuid4

from core.caller import Caller
from core.errors import InvalidPayload, NotFound
from core.redaction import hide_our_tokens
from runs import machine
from runs.actions.acting import acting_on, send_back
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.models import Run


class Comment(TypedDict):
    id: str
    path: str
    # `None` for the whole file, and for a line that the run removed.
    line: int | None
    # The line's text, by which the agent can still find it after the numbers have shifted.
    quote: str
    text: str


async def run_comment(*, run_id: UUID, path: str, line: int | None, quote: str, text: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Commented on", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.SEND_BACK)
        if len(run.comments) >= RUN_LIMITS.comments:
            raise InvalidPayload.for_fields({"text": f"Send these back first: a review takes {RUN_LIMITS.comments}."})
        quote, text = hide_our_tokens(quote), hide_our_tokens(text)
        run.comments = [*run.comments, Comment(id=uuid4().hex[:8], path=path, line=line, quote=quote, text=text)]
    return record.snapshot()


async def run_comment_remove(*, run_id: UUID, comment_id: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Removed a comment from", caller) as record:
        run = record.run
        if all(comment["id"] != comment_id for comment in run.comments):
            raise NotFound("The run has no such comment; it may have been sent back already.")
        run.comments = [comment for comment in run.comments if comment["id"] != comment_id]
    return record.snapshot()


async def run_send_back(*, run_id: UUID, text: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Sent back", caller) as record:
        run = record.run
        machine.require_signal(run.state, Signal.SEND_BACK)
        if not (text or run.comments or not run.checks_passed):
            raise InvalidPayload.for_fields({"text": "Say what should change, or comment on a file first."})
        run.unsent = [*run.unsent, *filter(None, [hide_our_tokens(text)])]
        await send_back(record, caller)
    return record.snapshot()
