from agents.personas import api, pages
from core.routes import page_path, rest_path

urlpatterns = [
    page_path("agents/<agent:agent>/personas", pages.personas, name="personas"),
    page_path("agents/<agent:agent>/personas/editor", pages.persona_form, name="persona-form"),
    rest_path("__hermes_pantheon", api.read),
    rest_path("__hermes_pantheon/save", api.save, name="persona-save"),
    rest_path("__hermes_pantheon/copy", api.copy, name="persona-copy"),
    rest_path("__hermes_pantheon/starter", api.add_starter, name="persona-starter"),
    rest_path("__hermes_pantheon/delete", api.delete, name="persona-delete"),
]
