"""What becomes of a run whose turn has failed. Where time may mend that, it rests and tries again."""

from datetime import datetime, timedelta

from django.utils import dateformat, timezone

from agents.failures import BrokeOff, ProviderBusy, Transient, TurnFailure
from core.redaction import redact
from runs.limits import RUN_LIMITS
from runs.machine import Signal
from runs.models import Run


def ending_after(failure: TurnFailure, run: Run) -> tuple[Signal, str]:
    said, now = redact(str(failure), 1000), timezone.now()
    if isinstance(failure, Transient):
        run.overloads += 1
        if isinstance(failure, ProviderBusy) and failure.until and failure.until > now:
            return _postponed(run, failure.until, f"{run.presentation.name} has reached its usage limit.")
        if run.overloads <= RUN_LIMITS.overloads:
            is_busy = isinstance(failure, ProviderBusy)
            cause = "The model provider is overloaded, or its limit is reached." if is_busy else said
            return _postponed(run, now + _back_off(run.overloads), cause)
    # Someone who started a run by hand is there to see it fail, and to choose what to do.
    if isinstance(failure, BrokeOff) and run.consent:
        run.overloads, run.crashes = 0, run.crashes + 1
        if run.crashes >= RUN_LIMITS.crashes:
            return Signal.PAUSE, f"It broke off {RUN_LIMITS.crashes} times in a row. {said}"
        return _postponed(run, now + _back_off(run.crashes), said)
    return Signal.FAIL, said


def spelled(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), r"H:i \o\n j M")


def _back_off(setbacks: int) -> timedelta:
    seconds = RUN_LIMITS.first_wait_seconds * 2 ** (setbacks - 1)
    return timedelta(seconds=min(seconds, RUN_LIMITS.longest_wait_seconds))


def _postponed(run: Run, until: datetime, cause: str) -> tuple[Signal, str]:
    run.resume_at = until
    return Signal.POSTPONE, f"{cause.rstrip('.')}. The run goes on by itself at {spelled(until)}."
