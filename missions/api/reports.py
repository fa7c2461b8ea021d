from typing import Any

from rest_framework.request import Request

from core.caller import caller_of
from core.endpoints import post
from missions.api import payloads
from missions.services.reports import report_create, report_dismiss


@post("Report a goal as ready for review", payloads.ReportPayload)
def report(request: Request, **body: Any) -> None:
    report_create(**body, caller=caller_of(request))


@post("Dismiss a report", payloads.GoalRefPayload)
def dismiss(request: Request, **body: Any) -> None:
    report_dismiss(**body, caller=caller_of(request))
