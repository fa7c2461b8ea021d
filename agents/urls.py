from django.urls import path

from agents import views
from agents.hermes import pages as hermes

urlpatterns = [
    path("agents/<agent:agent>/overview", views.overview, name="overview"),
    path("agents/<agent:agent>/memory", hermes.memory, name="memory"),
    path("agents/<agent:agent>/skills", hermes.skills, name="skills"),
    path("__hermes_status", views.StatusView.as_view()),
    path("__hermes_status/check", views.CheckView.as_view(), name="check-agent"),
]
