from django.urls import path

from agents import views
from agents.hermes import pages as hermes
from core.endpoints import rest_path

urlpatterns = [
    path("agents/<agent:agent>/overview", views.overview, name="overview"),
    path("agents/<agent:agent>/memory", hermes.memory, name="memory"),
    path("agents/<agent:agent>/skills", hermes.skills, name="skills"),
    rest_path("__hermes_status", views.status),
    rest_path("__hermes_status/check", views.check, name="check-agent"),
]
