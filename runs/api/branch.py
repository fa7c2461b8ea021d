from asgiref.sync import async_to_sync
from rest_framework import fields
from rest_framework.request import Request

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, answer, output, texts
from core.payloads import Text
from missions.api.payloads import MissionPayload
from missions.store import file_repository
from runs.api.runs import RunAnswer, with_url
from runs.branches import services
from runs.branches.description import description_of
from runs.branches.selectors import BranchState, branch_chosen
from runs.limits import RUN_LIMITS

_CommitOutput = output("Commit", **texts("id", "message"), goalId=fields.CharField(source="goal_id", allow_null=True))
BranchAnswer = answer(
    "Branch",
    commits=_CommitOutput(many=True),
    pushed=fields.BooleanField(),
    behind=fields.IntegerField(),
    **texts("branch", "base", "link", "description", allow_null=True),
)


class PushPayload(MissionPayload):
    remote = Text(max_length=RUN_LIMITS.branch_name, default=None)


@get("Read a mission's branch", MissionPayload, BranchAnswer, refuses=(409,))
def read(request: Request, mission_id: str | None) -> Fields:
    return _of(request, mission_id)


@post("Push a mission's branch", PushPayload, BranchAnswer, refuses=(409,))
def push(request: Request, mission_id: str | None, remote: str | None) -> Fields:
    mission = file_repository().read().mission(mission_id)
    async_to_sync(to_the_end)(services.branch_push(mission_id=mission.id, remote=remote, caller=caller_of(request)))
    return _of(request, mission.id)


@post("Merge its base into a mission's branch", MissionPayload, RunAnswer, status=201, refuses=(409, 503))
def merge(request: Request, mission_id: str | None) -> Fields:
    mission = file_repository().read().mission(mission_id)
    merging = services.branch_merge_base(mission_id=mission.id, caller=caller_of(request))
    return with_url(async_to_sync(to_the_end)(merging))


def _of(request: Request, mission_id: str | None) -> Fields:
    mission = file_repository().read().mission(mission_id)
    if not (chosen := branch_chosen(caller_of(request), mission.id)):
        return dict.fromkeys(("branch", "base", "link", "description")) | {"commits": [], "pushed": False, "behind": 0}
    state = BranchState(chosen)
    return {
        "branch": chosen.name,
        "commits": state.commits,
        "pushed": state.is_pushed,
        "base": state.base and state.base.label,
        "behind": state.behind,
        "link": chosen.link or None,
        "description": description_of(mission, chosen),
    }
