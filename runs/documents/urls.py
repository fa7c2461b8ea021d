from core.routes import page_path, rest_path
from runs.documents import api, pages

urlpatterns = [
    page_path("agents/<agent:agent>/documents", pages.documents, name="documents"),
    page_path("agents/<agent:agent>/documents/<slug:key>", pages.document, name="document"),
    rest_path("__hermes_documents", api.in_folder),
    rest_path("__hermes_documents/delivered", api.delivered),
    rest_path("__hermes_documents/trash", api.in_trash),
    rest_path("__hermes_documents/delete", api.delete, name="document-delete"),
    rest_path("__hermes_documents/restore", api.restore, name="document-restore"),
    rest_path("__hermes_documents/empty-trash", api.empty_trash, name="trash-empty"),
]
