from django.urls import path

from core.endpoints import rest_path
from inbox import api, pages

urlpatterns = [
    path("agents/<agent:agent>/today", pages.today, name="today"),
    path("agents/<agent:agent>/needs-you", pages.today, name="needs-you"),
    rest_path("__needs", api.need_list),
    rest_path("__hermes_missions/calendar", api.calendar, name="calendar"),
]
