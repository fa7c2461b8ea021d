from rest_framework.request import Request
from rest_framework.serializers import CharField

from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Fields, answer
from missions import selectors
from missions.api import payloads
from missions.api.outputs import BackupOutput
from missions.services.recovery import store_restore, store_start_afresh


@get("List backups", gives=answer("BackupList", backups=BackupOutput(many=True)))
def backup_list(request: Request) -> Fields:
    return {"backups": selectors.backup_summaries()}


@post("Restore a backup", payloads.RestorePayload, answer("Restore", set_aside=CharField(allow_null=True)))
def restore(request: Request, backup_id: str) -> Fields:
    return {"set_aside": store_restore(backup_id=backup_id, caller=caller_of(request))}


@post("Replace an unreadable file", gives=answer("StartAfresh", set_aside=CharField()))
def start_afresh(request: Request) -> Fields:
    return {"set_aside": store_start_afresh(caller=caller_of(request))}
