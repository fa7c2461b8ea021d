from django.conf import settings

from core.caller import Caller
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.services.activity import activity_record
from previews.names import readable
from runs.documents.trash import Trash, TrashedFile


def document_delete(*, path: str, caller: Caller) -> TrashedFile:
    trashed = Trash(settings.DOCUMENTS_DIR).put(path)
    summary = f"Moved the document {readable(path)} to the trash"
    activity_record(action=Activity.Action.DELETE, summary=summary, caller=caller)
    return trashed


def document_restore(*, trashed_id: str, caller: Caller) -> str:
    path = Trash(settings.DOCUMENTS_DIR).restore(trashed_id)
    summary = f"Restored the document {readable(path)}"
    activity_record(action=Activity.Action.RESTORE, summary=summary, caller=caller)
    return path


def trash_empty(*, confirmed: bool, caller: Caller) -> int:
    if not confirmed:
        raise ConfirmationRequired('This deletes what is in the trash for good; send "confirm": true to go ahead.')
    total = Trash(settings.DOCUMENTS_DIR).empty()
    summary = f"Emptied the trash of documents, which held {total}"
    activity_record(action=Activity.Action.DELETE, summary=summary, caller=caller)
    return total
