"""The text of a pull request for a mission's branch."""

from django.template.loader import render_to_string

from core.redaction import mask_keys, strip_controls
from missions.document import Mission
from runs import selectors
from runs.models import MissionBranch


def description_of(mission: Mission, chosen: MissionBranch) -> str:
    """It names only checks that we saw pass, and holds none of the agents' own words or the operator's notes."""
    accepted = selectors.accepted_on(chosen.workspace, chosen.name).filter(mission_id=mission.id)
    runs = {run.goal_id: run for run in accepted.only("goal_id", "verification", "in_git")}
    goals = [(goal, runs[goal.id]) for goal in mission.goals if goal.id in runs]
    done = [
        (goal, run.in_git.commit, [check.command for check in run.verification.checks if check.passed])
        for goal, run in goals
    ]
    context = {"mission": mission, "done": done, "open": [goal for goal in mission.goals if not goal.done]}
    text = render_to_string("runs/branch/description.md", context)
    return mask_keys(strip_controls(text.replace(chosen.workspace, "."))).strip()
