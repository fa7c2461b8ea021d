from asgiref.sync import async_to_sync
from rest_framework import fields
from rest_framework.request import Request

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, TextOrNull, answer, output
from core.payloads import Text
from missions.api.payloads import GoalRefPayload, MissionPayload
from missions.document import Mission
from missions.store import file_repository
from runs.accepted_checks.retiring import check_retire
from runs.accepted_checks.selectors import checks_status
from runs.accepted_checks.sweeping import sweep_start
from runs.limits import RUN_LIMITS

_CheckOutput = output(
    "AcceptedCheck",
    goalId=fields.CharField(source="run.goal_id"),
    command=fields.CharField(source="check.command"),
    label=TextOrNull(source="check.label"),
    passed=fields.BooleanField(source="record.passed", allow_null=True),
    output=fields.CharField(source="record.output"),
    checkedAt=fields.DateTimeField(source="record.checked_at", allow_null=True),
)
ChecksAnswer = answer("AcceptedChecks", checks=_CheckOutput(many=True), running=fields.BooleanField())


class RetirePayload(GoalRefPayload):
    command = Text(max_length=RUN_LIMITS.command)


@get("List the checks that a mission's accepted work is held to", MissionPayload, ChecksAnswer)
def read(request: Request, mission_id: str | None) -> Fields:
    return _of(request, file_repository().read().mission(mission_id))


@post("Run all of a mission's accepted checks", MissionPayload, ChecksAnswer, status=202)
def run_all(request: Request, mission_id: str | None) -> Fields:
    mission = file_repository().read().mission(mission_id)
    async_to_sync(to_the_end)(sweep_start(mission_id=mission.id))
    return _of(request, mission)


@post("Stop holding later runs to a check", RetirePayload, ChecksAnswer)
def retire(request: Request, mission_id: str | None, goal_id: str, command: str) -> Fields:
    mission = file_repository().read().mission(mission_id)
    retiring = check_retire(mission_id=mission.id, goal_id=goal_id, command=command, caller=caller_of(request))
    async_to_sync(to_the_end)(retiring)
    return _of(request, mission)


def _of(request: Request, mission: Mission) -> Fields:
    status = checks_status(caller_of(request), mission)
    return {"checks": status.checks, "running": status.is_running}
