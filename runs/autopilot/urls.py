from core.routes import page_path, rest_path
from runs.autopilot import api, pages

urlpatterns = [
    page_path("agents/<agent:agent>/autopilot", pages.consent, name="autopilot-form"),
    rest_path("__hermes_autopilot", api.read, api.start, name="autopilot"),
    rest_path("__hermes_autopilot/retry", api.retry, name="autopilot-retry"),
    *(rest_path(f"__hermes_autopilot/{name}", api.action(name), name=f"autopilot-{name}") for name in api.ACTIONS),
]
