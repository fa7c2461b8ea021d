"""What the runs of a mission have delivered and cost."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from missions.document import Mission
from missions.plans.limits import LIMITS
from missions.work import Accepted, Spend, Work
from previews.kinds import is_document
from runs.copies.trees import folders_above, is_within
from runs.demo import demo_runs
from runs.machine import Stage, State
from runs.models import PastCost, Run
from runs.models.parts import InGit
from runs.selectors import newest_for_each_goal

_COLUMNS = ("id", "goal_id", "account", "verification", "changes__files", "state", "place", "branch", "in_git")


def work_of(mission: Mission, *, also: Collection[str] = ()) -> Work:
    """The runs with the ids in `also` count as if they were accepted."""
    runs = Run.objects.filter(mission_id=mission.id)
    accepted = newest_for_each_goal(runs.filter(state=State.ACCEPTED)).values(*_COLUMNS)
    ahead = {row["goal_id"]: _accepted(row) for row in runs.filter(id__in=also).values(*_COLUMNS)}
    return Work(_by_goal(mission, accepted) | ahead, _spend_on(mission))


def _spend_on(mission: Mission) -> Spend:
    runs = Run.objects.filter(mission_id=mission.id).values_list("cost_usd", "stage")
    # A run that has not got past its set-up has paid no agent.
    costs = [0 if stage == Stage.PREPARE else cost for cost, stage in runs]
    costs += PastCost.objects.filter(mission_id=mission.id).values_list("cost_usd", flat=True)
    return Spend(runs=len(costs), unreported=costs.count(None), usd=sum(filter(None, costs)))


def demo_work_of(mission: Mission) -> Work:
    runs = [run for run in demo_runs() if run.mission_id == mission.id]
    rows = (vars(run) | {"changes__files": run.changes["files"]} for run in runs if run.state == State.ACCEPTED)
    return Work(_by_goal(mission, rows), Spend(len(runs), usd=sum(run.spent.cost_usd for run in runs)))


def _by_goal(mission: Mission, rows: Iterable[Mapping[str, Any]]) -> dict[str, Accepted]:
    done = {goal.id for goal in mission.goals if goal.done}
    return {row["goal_id"]: _accepted(row) for row in rows if row["goal_id"] in done}


def _accepted(row: Mapping[str, Any]) -> Accepted:
    written = [file["path"] for file in row["changes__files"] or () if file["kind"] != "deleted"]
    verification = row["verification"]
    files = (
        _delivered(written, [path for path in verification.deliverables if path not in verification.missing])
        or written
    )
    documents_first = sorted(dict.fromkeys(files), key=lambda path: not is_document(path))
    return Accepted(row["id"], row["account"].summary, documents_first[: LIMITS.deliverables], _where_it_is(row))


def _where_it_is(row: Mapping[str, Any]) -> str:
    """An agent's summary may speak of a commit that went with its copy."""
    in_git: InGit = row["in_git"]
    if not (row["branch"] or in_git.folders_branch) or (row["place"] == Run.Place.FOLDER and not in_git.commit):
        return ""
    if row["state"] != State.ACCEPTED:
        landed = "It is not accepted yet. Its files are in your copy, uncommitted."
    elif not in_git.commit:
        landed = "It was accepted without a commit."
    else:
        branch = row["branch"] or in_git.folders_branch
        landed = f'It was accepted as commit {in_git.commit.id[:10]}, "{in_git.commit.label}", on the branch {branch}.'
    if row["place"] == Run.Place.FOLDER:
        return landed
    return f"{landed} Any other commit, tag or branch that its agent names below was not kept."


def _delivered(written: list[str], deliverables: list[str]) -> list[str]:
    """The deliverables, with a folder's files in place of the folder."""
    folders = {folder for path in written for folder in folders_above(path)}
    files = [path for path in deliverables if path not in folders]
    return files + [path for path in written if is_within(path, deliverables)]
