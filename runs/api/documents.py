from rest_framework.request import Request
from rest_framework.serializers import BooleanField, CharField, IntegerField

from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Answer, Fields, Output, answer
from runs.api import document_outputs
from runs.api.document_payloads import EmptyPayload, IdPayload, SearchQuery
from runs.documents import selectors, services
from runs.documents.document import id_of, path_of
from runs.documents.search import Search


def _listed(name: str, item: type[Output]) -> type[Answer]:
    return answer(name, documents=item(many=True), total=IntegerField(), complete=BooleanField())


@get(
    "List the documents folder, newest first",
    SearchQuery,
    _listed("FolderDocuments", document_outputs.FolderDocumentOutput),
)
def in_folder(request: Request, q: str, limit: int, offset: int) -> Fields:
    found, listing = selectors.in_folder(caller_of(request), search := Search(q))
    complete = not (search.is_cut or listing.is_cut or listing.unreadable)
    return {"documents": found[offset : offset + limit], "total": len(found), "complete": complete}


@get("List what accepted runs delivered", SearchQuery, _listed("Delivered", document_outputs.DeliveredDocumentOutput))
def delivered(request: Request, q: str, limit: int, offset: int) -> Fields:
    groups = selectors.delivered(caller_of(request), search := Search(q))
    found = [document for group in groups for one in group for document in one.documents]
    return {"documents": found[offset : offset + limit], "total": len(found), "complete": not search.is_cut}


@get(
    "List the trash",
    SearchQuery,
    answer("Trash", trash=document_outputs.TrashedFileOutput(many=True), total=IntegerField()),
)
def in_trash(request: Request, q: str, limit: int, offset: int) -> Fields:
    found = selectors.in_trash(caller_of(request), Search(q))
    return {"trash": found[offset : offset + limit], "total": len(found)}


@post("Move a document to the trash", IdPayload, answer("Trashed", trashed=document_outputs.TrashedFileOutput()))
def delete(request: Request, id: str) -> Fields:
    return {"trashed": services.document_delete(path=path_of(id), caller=caller_of(request))}


@post(
    "Restore a document from the trash",
    IdPayload,
    answer("Restored", id=CharField(), path=document_outputs.ReadablePath()),
)
def restore(request: Request, id: str) -> Fields:
    path = services.document_restore(trashed_id=id, caller=caller_of(request))
    return {"id": id_of(path), "path": path}


@post("Empty the trash", EmptyPayload, answer("Emptied", deleted=IntegerField()))
def empty_trash(request: Request, confirm: bool) -> Fields:
    return {"deleted": services.trash_empty(confirmed=confirm, caller=caller_of(request))}
