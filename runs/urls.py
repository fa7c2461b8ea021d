from django.urls import path

from runs import api, pages

RUN = "__hermes_runs/<uuid:run_id>"

urlpatterns = [
    path("agents/<agent:agent>/run", pages.run_form, name="run-form"),
    path("agents/<agent:agent>/runs/<uuid:run_id>", pages.run, name="run"),
    path("__hermes_runs", api.RunListView.as_view(), name="runs"),
    path("__hermes_runs/contract", api.ContractView.as_view(), name="run-contract"),
    path(RUN, api.RunView.as_view()),
    *(path(f"{RUN}/{name}", api.RunActionView.as_view(action=name), name=f"run-{name}") for name in api.ACTIONS),
]
