from django.urls import include, path

from core.endpoints import rest_path
from runs import api, pages

RUN = "__hermes_runs/<uuid:run_id>"

urlpatterns = [
    path("agents/<agent:agent>/run", pages.run_form, name="run-form"),
    path("agents/<agent:agent>/runs/<uuid:run_id>", pages.run, name="run"),
    rest_path("__hermes_runs", api.run_list, api.start, name="runs"),
    rest_path("__hermes_runs/contract", api.draft_contract, name="run-contract"),
    rest_path(RUN, api.run_detail),
    *(rest_path(f"{RUN}/{name}", api.action(name), name=f"run-{name}") for name in api.ACTIONS),
    path("", include("runs.previews.urls")),
    path("", include("runs.documents.urls")),
]
