from django.http import HttpResponse
from django.utils.http import content_disposition_header
from rest_framework import fields
from rest_framework.request import Request

from core.caller import caller_of
from core.endpoints import get
from core.outputs import Fields, TextOrNull, answer, output, texts
from inbox.calendar import calendar_of
from inbox.needs import Kind, needs_for
from missions.selectors import store_for

NeedOutput = output(
    "Need",
    **texts("id", "title", "url"),
    kind=fields.ChoiceField(Kind.values),
    missionId=TextOrNull(source="mission_id"),
    since=fields.DateTimeField(allow_null=True),
)


@get(
    "List what waits for the operator, the most pressing first", gives=answer("NeedList", needs=NeedOutput(many=True))
)
def need_list(request: Request) -> Fields:
    return {"needs": needs_for(caller_of(request))}


@get("Download the deadlines and the operator's dated goals", gives=None, answer_types=("text/calendar",))
def calendar(request: Request) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "missions.ics")}
    content = calendar_of(store_for(caller_of(request)).in_progress)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8", headers=headers)
