from django.urls import include, path

from core.routes import page_path, rest_path
from runs import api
from runs.pages import form, review, run, space

RUN = "__hermes_runs/<uuid:run_id>"

urlpatterns = [
    page_path("agents/<agent:agent>/run", form.run_form, name="run-form"),
    page_path("agents/<agent:agent>/run/folder", form.folder_facts, name="run-folder"),
    page_path("agents/<agent:agent>/runs/space", space.space, name="runs-space"),
    page_path("agents/<agent:agent>/runs/<uuid:run_id>", run.run, name="run"),
    page_path("agents/<agent:agent>/runs/<uuid:run_id>/files/<slug:key>", review.part, name="run-part"),
    rest_path("__hermes_runs", api.run_list, api.start, name="runs"),
    rest_path("__hermes_runs/contract", api.draft_contract, name="run-contract"),
    rest_path("__hermes_runs/free-space", api.free_space, name="runs-free-space"),
    rest_path(RUN, api.run_detail, api.run_delete, name="run-detail"),
    rest_path(f"{RUN}/accept", api.accept, name="run-accept"),
    *(rest_path(f"{RUN}/{name}", api.action(name), name=f"run-{name}") for name in api.ACTIONS),
    path("", include("runs.autopilot.urls")),
    path("", include("runs.previews.urls")),
    path("", include("runs.documents.urls")),
]
