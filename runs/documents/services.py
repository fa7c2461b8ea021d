from django.conf import settings

from core.caller import Caller
from core.signals import announce
from missions.errors import ConfirmationRequired
from missions.models import Activity
from missions.signals import acted
from runs.documents.trash import Trash, TrashedFile
from runs.previews.names import readable


def document_delete(*, path: str, caller: Caller) -> TrashedFile:
    trashed = Trash(settings.DOCUMENTS_DIR).put(path)
    _announce(Activity.Action.DELETE, f"Moved the document {readable(path)} to the trash", caller)
    return trashed


def document_restore(*, trashed_id: str, caller: Caller) -> str:
    path = Trash(settings.DOCUMENTS_DIR).restore(trashed_id)
    _announce(Activity.Action.RESTORE, f"Restored the document {readable(path)}", caller)
    return path


def trash_empty(*, confirmed: bool, caller: Caller) -> int:
    if not confirmed:
        raise ConfirmationRequired('This deletes what is in the trash for good; send "confirm": true to go ahead.')
    total = Trash(settings.DOCUMENTS_DIR).empty()
    _announce(Activity.Action.DELETE, f"Emptied the trash of documents, which held {total}", caller)
    return total


def _announce(action: Activity.Action, summary: str, caller: Caller) -> None:
    announce(acted, Trash, action=action, summary=summary, caller=caller, mission_id="")
