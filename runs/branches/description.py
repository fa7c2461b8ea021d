"""The text of a pull request for a mission's branch."""

from django.template.loader import render_to_string

from core.redaction import mask_keys, strip_controls
from missions.document import Mission
from runs.branches.selectors import accepted_goals_on
from runs.models import MissionBranch


def description_of(mission: Mission, chosen: MissionBranch) -> str:
    """It names only checks that we saw pass, and holds none of the agents' own words or the operator's notes."""
    runs = {run.goal_id: run for run in accepted_goals_on(chosen).only("goal_id", "verification")}
    done = [
        (goal, [check.command for check in runs[goal.id].verification.checks if check.passed])
        for goal in mission.goals
        if goal.id in runs
    ]
    context = {"mission": mission, "done": done, "open": [goal for goal in mission.goals if not goal.done]}
    text = render_to_string("runs/branch/description.md", context)
    return mask_keys(strip_controls(text.replace(chosen.workspace, "."))).strip()
