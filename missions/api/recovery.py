from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.caller import caller_of
from missions import selectors
from missions.api import payloads
from missions.dates import to_iso
from missions.services.recovery import store_restore, store_start_afresh


class BackupListView(APIView):
    def get(self, request: Request) -> Response:
        backups = [
            {
                "id": summary.backup.id,
                "saved_at": to_iso(summary.backup.saved_at),
                "total": summary.mission_count,
                "active_title": summary.active.title if summary.active else None,
            }
            for summary in selectors.backup_summaries()
        ]
        return Response({"ok": True, "backups": backups})


class RestoreView(APIView):
    def post(self, request: Request) -> Response:
        set_aside = store_restore(**payloads.RestorePayload.clean(request.data), caller=caller_of(request))
        return Response({"ok": True, "set_aside": set_aside})


class StartAfreshView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"ok": True, "set_aside": store_start_afresh(caller=caller_of(request))})
