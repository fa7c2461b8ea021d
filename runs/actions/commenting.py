"""The operator's comments on a run's files, which go to the agent together. Call these on the server's loop."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from core.caller import Caller
from core.errors import InvalidPayload, NotFound
from core.redaction import hide_our_tokens
from runs import machine
from runs.actions.acting import acting_on, note_correction, send_back
from runs.actions.attaching import with_files
from runs.limits import RUN_LIMITS
from runs.machine import Move
from runs.models import Run
from runs.models.parts import Comment
from runs.verifying.examiner.prompts import faults_note
from runs.verifying.verifiers import findings_on


async def run_comment(
    *, run_id: UUID, path: str, line: int | None, spot: str, quote: str, text: str, caller: Caller
) -> Run:
    async with acting_on(run_id, "Commented on", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.SEND_BACK)
        if len(run.feedback.comments) >= RUN_LIMITS.comments:
            raise InvalidPayload.for_fields({"text": f"Send these back first: a review takes {RUN_LIMITS.comments}."})
        comment = Comment(
            id=uuid4().hex[:8],
            path=path,
            line=line,
            spot=spot,
            quote=hide_our_tokens(quote),
            text=hide_our_tokens(text),
        )
        run.feedback.comments.append(comment)
    return record.frozen()


async def run_comment_remove(*, run_id: UUID, comment_id: str, caller: Caller) -> Run:
    async with acting_on(run_id, "Removed a comment from", caller) as record:
        run = record.run
        if all(comment["id"] != comment_id for comment in run.feedback.comments):
            raise NotFound("The run has no such comment; it may have been sent back already.")
        run.feedback.comments = [comment for comment in run.feedback.comments if comment["id"] != comment_id]
    return record.frozen()


async def run_send_back(*, run_id: UUID, text: str, attachments: Sequence[str] = (), caller: Caller) -> Run:
    async with acting_on(run_id, "Sent back", caller) as record:
        run = record.run
        machine.require_move(run.state, Move.SEND_BACK)
        text = await with_files(run, text, attachments)
        has_news = run.own_changes.untold or run.remarks.commit_refusal
        if not (text or run.feedback.comments or findings_on(run) or has_news):
            if not run.open_faults:
                raise InvalidPayload.for_fields({"text": "Say what should change, or comment on a file first."})
            run.dialogue.unsent.append(faults_note(run.open_faults, is_operators_wish=True))
            for fault in run.open_faults:
                fault.is_upheld = True
        if text:
            run.dialogue.unsent.append(hide_our_tokens(text))
            note_correction(run, hide_our_tokens(text))
        await send_back(record, caller)
    return record.frozen()
