"""Which versions of the earlier goals' work a run's place holds."""

from core import background
from runs.assignments.choice import assignment_of
from runs.models import Run
from runs.review.older_work import WorkOfGoals


async def note_made_from(run: Run) -> None:
    """Call it just as the base is taken. Any later, and work that has changed meanwhile would count as held."""
    run.stacking.made_from = {}
    if goal_ids := await background.in_thread(assignment_of(run).goals_before):
        work = await background.in_database(WorkOfGoals, run.mission_id)
        run.stacking.made_from = work.versions_held_by(run, goal_ids)
