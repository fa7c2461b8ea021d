"""What becomes of a run whose agent has stopped short of done. Where time may mend that, it rests and tries again."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import dateformat, timezone

from agents import failures
from agents.events import Ruling
from chat.models import Conversation
from core import background
from core.redaction import redact
from core.text import digest_of
from runs.engine.attempt import Attempt, spent_budget
from runs.limits import RUN_LIMITS
from runs.machine import Move
from runs.models import Run
from runs.records import Record
from runs.verifying.base import Finding


class Ending(NamedTuple):
    """The move with which a runner leaves its run."""

    move: Move
    reason: str = ""


async def ending_after(attempt: Attempt, record: Record) -> Ending | None:
    """`None` is for another attempt."""
    run = record.run
    agent = run.presentation.name
    failure = attempt.turn.failure if attempt.turn else None
    if isinstance(failure, failures.Unanswered) and run.dialogue.asked:
        return Ending(Move.REST_UNANSWERED, run.reason)
    record.move(Move.GO_ON)
    if attempt.objection:
        return over_a_check(attempt.objection)
    if attempt.lack:
        return for_lack_of(attempt.lack)
    match failure:
        case failures.Unanswered():
            return None
        case failures.CostCapReached():
            return out_of_budget(run)
        case failures.Stopped():
            return out_of_budget(run) if spent_budget(run) else Ending(Move.PAUSE, str(failure))
        case failures.UnknownSession():
            await background.in_database(Conversation.objects.filter(run=run).update, session_id="")
            return Ending(Move.FAIL, f"{agent} no longer knows this run. Resuming starts it afresh.")
        case failures.TurnFailure():
            return ending_after_failure(failure, run)
    if attempt.judged is None:
        return Ending(Move.FAIL, f"{agent} ended without running its goal loop.")
    if attempt.judged.ruling is Ruling.IMPOSSIBLE:
        return Ending(Move.PAUSE, f"The judge found the goal impossible: {run.account.rulings[-1].reason}")
    return None


def ending_after_findings(findings: list[Finding], run: Run, *, objection: str) -> Ending | None:
    """`None` is for another try. More tries than are of use would only press the agent to cheat."""
    problem = findings[0].summary
    failed = [check.command for check in run.verification.held_checks if check.passed is False]
    situation = digest_of([run.stacking.work_digest, failed, [finding.summary for finding in findings]])
    if objection and failed:
        return over_a_check(objection)
    if run.has_result and situation == run.tries.sent_back:
        return Ending(Move.PAUSE, f"{problem}, and the agent changed nothing when it was told.")
    if run.tries.after_findings == RUN_LIMITS.retries:
        return Ending(Move.PAUSE, f"{problem}, after {RUN_LIMITS.retries} tries at fixing it.")
    run.tries.after_findings += 1
    run.tries.sent_back = situation
    return None


def over_a_check(objection: str) -> Ending:
    return Ending(Move.PAUSE, f"The agent says that a check is wrong: {objection}")


def for_lack_of(lack: str) -> Ending:
    return Ending(Move.PAUSE, f"The agent says that the goal cannot be met: {lack}")


def out_of_budget(run: Run) -> Ending:
    allowed = run.budget.allowed
    if run.budget.cost_ceiling and run.turns < allowed.turns and run.seconds < allowed.seconds:
        # Only its share is spent. Autopilot gives it another, if any of the budget is left.
        return Ending(Move.QUEUE)
    return Ending(Move.PAUSE, spent_budget(run) or str(failures.CostCapReached()))


def ending_after_failure(failure: failures.TurnFailure, run: Run) -> Ending:
    said = redact(str(failure), 1000)
    tries = run.tries
    now = timezone.now()
    if isinstance(failure, failures.Transient):
        tries.after_provider_faults += 1
        if isinstance(failure, failures.ProviderBusy):
            if failure.until and failure.until > now:
                return _postponed(run, failure.until, f"{run.presentation.name} has reached its usage limit.")
            cause = "The model provider is overloaded, or its limit is reached."
        else:
            cause = said
        if tries.after_provider_faults <= RUN_LIMITS.provider_faults:
            return _postponed(run, now + _wait_after(tries.after_provider_faults), cause)
    # Someone who started a run by hand is there to see it fail, and to choose what to do.
    if isinstance(failure, failures.BrokeOff) and run.consent:
        tries.after_provider_faults = 0
        tries.after_crashes += 1
        if tries.after_crashes >= RUN_LIMITS.crashes:
            return Ending(Move.PAUSE, f"It broke off {RUN_LIMITS.crashes} times in a row. {said}")
        return _postponed(run, now + _wait_after(tries.after_crashes), said)
    return Ending(Move.FAIL, said)


def spelled(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), r"H:i \o\n j M")


def _wait_after(failures_in_a_row: int) -> timedelta:
    seconds = RUN_LIMITS.first_wait_seconds * 2 ** (failures_in_a_row - 1)
    return timedelta(seconds=min(seconds, RUN_LIMITS.longest_wait_seconds))


def _postponed(run: Run, until: datetime, cause: str) -> Ending:
    run.resume_at = until
    return Ending(Move.POSTPONE, f"{cause.rstrip('.')}. The run goes on by itself at {spelled(until)}.")
