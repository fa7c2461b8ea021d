from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.caller import caller_of
from missions.api import payloads
from missions.services.reports import report_create, report_dismiss


class ReportView(APIView):
    def post(self, request: Request) -> Response:
        report_create(**payloads.ReportPayload.clean(request.data), caller=caller_of(request))
        return Response({"ok": True})


class DismissReportView(APIView):
    def post(self, request: Request) -> Response:
        report_dismiss(**payloads.GoalRefPayload.clean(request.data), caller=caller_of(request))
        return Response({"ok": True})
