from django.urls import include, path

from agents import views
from core.routes import page_path, rest_path

urlpatterns = [
    page_path("agents/<agent:agent>/overview", views.overview, name="overview"),
    page_path("agents/<agent:agent>/skills", views.skills, name="skills"),
    rest_path("__hermes_status", views.status),
    rest_path("__hermes_status/check", views.check, name="check-agent"),
    path("", include("agents.personas.urls")),
]
