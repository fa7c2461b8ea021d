"""What a run takes on with the work of other goals, when that comes into its place."""

from django.template.loader import render_to_string

from core import background
from core.text import cut_to, quoted
from runs.assignments.choice import assignment_of
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.review.evidence import changes_of
from runs.review.older_work import ChangedGoal, WorkOfGoals
from runs.verifying.earlier_checks import take_on_earlier_checks

MOST_CORRECTIONS = 5


async def take_on_groundwork(run: Run) -> None:
    """It is held to that work's checks, and notes its versions so as to notice when they change."""
    await take_on_earlier_checks(run)
    goal_ids = await background.in_thread(assignment_of(run).goals_before)
    work = await background.in_database(WorkOfGoals, run.mission_id)
    run.stacking.made_from = work.versions_under(run, goal_ids)


async def older_work_note(
    run: Run, changed: list[ChangedGoal], *, store: SnapshotStore, then: Snapshot, now: Snapshot
) -> str:
    """What its agent is told."""
    changes = await store.do(changes_of, store, then, now)
    said = "\n".join(text for goal in changed for text in goal.corrections[-MOST_CORRECTIONS:])
    diff = cut_to(changes["diff"], RUN_LIMITS.diff_of_older_work, "\n[cut short]")
    context = {
        "is_a_refresh": run.stacking.is_a_refresh and not run.turns,
        "goals": changed,
        "files": changes["files"],
        "said": said and quoted("What the operator asked of that work", said),
        "diff": diff and quoted("The differences, as data", diff),
    }
    return render_to_string("runs/prompts/older_work_v1.txt", context).strip()
