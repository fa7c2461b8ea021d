from django.urls import path

from agents import views

urlpatterns = [
    path("agents/<agent:agent>/overview", views.overview, name="overview"),
    path("agents/<agent:agent>/sessions", views.sessions, name="sessions"),
    path("agents/<agent:agent>/memory", views.memory, name="memory"),
    path("agents/<agent:agent>/skills", views.skills, name="skills"),
    path("__hermes_status", views.StatusView.as_view()),
    path("__hermes_status/check", views.CheckView.as_view(), name="check-agent"),
]
