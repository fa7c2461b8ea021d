"""What the operator said to an assignment's runs since one was last accepted. These functions read the database."""

from itertools import takewhile

from django.db.models import QuerySet
from django.template.loader import render_to_string

from runs.limits import RUN_LIMITS
from runs.machine import State
from runs.models import Run
from runs.models.parts import Feedback

MOST_REJECTIONS = 3


def feedback_on(runs: QuerySet[Run]) -> str:
    oldest_first = _feedback_since_accept(runs)
    context = {
        "corrections": _corrections_in(oldest_first),
        "rejections": [feedback.rejection for feedback in oldest_first if feedback.rejection][-MOST_REJECTIONS:],
    }
    return render_to_string("runs/prompts/feedback_v1.txt", context).strip()


def corrections_of(runs: QuerySet[Run]) -> list[str]:
    return [f"About an earlier try at this goal: {text}" for text in _corrections_in(_feedback_since_accept(runs))]


def _feedback_since_accept(runs: QuerySet[Run]) -> list[Feedback]:
    """The oldest first."""
    newest_first = takewhile(lambda run: run[0] != State.ACCEPTED, runs.values_list("state", "feedback"))
    return [feedback for _, feedback in newest_first][::-1]


def _corrections_in(feedbacks: list[Feedback]) -> list[str]:
    corrections = dict.fromkeys(text for feedback in feedbacks for text in feedback.corrections)
    return list(corrections)[-RUN_LIMITS.corrections :]
