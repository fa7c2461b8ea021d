from django.http import HttpResponse
from django.utils.http import content_disposition_header
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.caller import caller_of
from missions import export, selectors
from missions.api import payloads
from missions.api.missions import mission_response
from missions.plans.editing import editable, version_of
from missions.services.edits import goal_note, mission_delete, mission_edit, mission_judge


class EditView(APIView):
    def get(self, request: Request) -> Response:
        query = payloads.MissionPayload.clean(request.query_params)
        mission = selectors.store_for(caller_of(request)).mission(query["mission_id"])
        return Response({"ok": True, "missionId": mission.id, "version": version_of(mission), **editable(mission)})

    def post(self, request: Request) -> Response:
        body = payloads.EditPayload.clean(request.data)
        return mission_response(mission_edit(**body, edit=request.data, caller=caller_of(request)))


class NotesView(APIView):
    def post(self, request: Request) -> Response:
        return mission_response(goal_note(**payloads.NotesPayload.clean(request.data), caller=caller_of(request)))


class VerdictView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.VerdictPayload.clean(request.data)
        return mission_response(mission_judge(**body, caller=caller_of(request)))


class DeleteView(APIView):
    def post(self, request: Request) -> Response:
        body = payloads.ConfirmedPayload.clean(request.data)
        mission_delete(mission_id=body["mission_id"], confirmed=body["confirm"] is True, caller=caller_of(request))
        return Response({"ok": True})


class ExportView(APIView):
    def get(self, request: Request) -> HttpResponse:
        query = payloads.ExportQuery.clean(request.query_params)
        file = export.FORMATS[query["format"]](selectors.store_for(caller_of(request)).mission(query["mission_id"]))
        headers = {"Content-Disposition": content_disposition_header(True, file.name)}
        return HttpResponse(file.text, content_type=file.content_type, headers=headers)
