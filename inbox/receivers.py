from typing import Any

from django.dispatch import receiver

from agents.events import Ruling
from core import live
from core.caller import SERVER, Caller
from inbox.models import Event
from missions.document import Goal, Mission
from missions.signals import goal_reported
from runs.machine import State
from runs.models import Run
from runs.signals import run_heard, run_moved


@receiver(run_moved)
def note_a_move(*, run: Run, caller: Caller, **kwargs: Any) -> None:
    """A run goes to and fro between its live states with each approval, which would bury all else."""
    if not run.is_live:
        what = run.get_state_display() if run.state == State.REVIEW else f"Run {run.state}"
        _note(run, "Run undone" if run.is_undone else what, run.feedback.rejection or run.reason)
    elif run.is_resting:
        if run.resume_at:
            _note(run, "Run put off", run.reason)
    elif not Event.objects.filter(run=run).exists():
        _note(run, f"Run started with {run.presentation.name}")
    elif caller != SERVER and run.state == State.RUNNING:
        _note(run, "Run went on")


@receiver(run_heard)
def note_what_was_heard(*, run: Run, words: str, ruling: Ruling | None, **kwargs: Any) -> None:
    _note(run, f"Judge's opinion: {ruling.label.lower()}" if ruling else f"Notice from {run.presentation.name}", words)
    live.changes.ring()


@receiver(goal_reported)
def note_a_report(*, mission: Mission, goal: Goal, note: str, **kwargs: Any) -> None:
    what = "An agent reported it as ready"
    Event.objects.create(mission_id=mission.id, goal_id=goal.id, title=goal.title, what=what, words=note)


def _note(run: Run, what: str, words: str = "") -> None:
    Event.objects.create(
        run=run, mission_id=run.mission_id, goal_id=run.goal_id, title=run.title, what=what, words=words
    )
