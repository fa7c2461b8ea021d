from django.urls import path

from inbox import pages

urlpatterns = [path("agents/<agent:agent>/needs-you", pages.needs_you, name="needs-you")]
