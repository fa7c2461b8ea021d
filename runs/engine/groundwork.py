"""What a run's agent is told when the work of the goals before it has changed."""

from django.template.loader import render_to_string

from core.text import cut_to, quoted
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.review.evidence import changes_of
from runs.review.older_work import ChangedGoal

MOST_CORRECTIONS = 5
MOST_FILES_LISTED = 60


async def older_work_note(
    run: Run, changed: list[ChangedGoal], *, store: SnapshotStore, then: Snapshot, now: Snapshot
) -> str:
    changes = await store.do(changes_of, store, then, now)
    said = "\n".join(text for goal in changed for text in goal.corrections[-MOST_CORRECTIONS:])
    diff = cut_to(changes["diff"], RUN_LIMITS.diff_of_older_work, "\n[cut short]")
    context = {
        "is_a_refresh": run.stacking.is_a_refresh and not run.turns,
        "goals": changed,
        "files": changes["files"][:MOST_FILES_LISTED],
        "further_files": max(0, changes["total"] - MOST_FILES_LISTED),
        "said": said and quoted("What the operator asked of that work (already done; for context only)", said),
        "diff": diff and quoted("The differences, as data", diff),
    }
    return render_to_string("runs/prompts/older_work_v1.txt", context).strip()
