from django.contrib import admin

from core.readonly_admin import ReadOnlyAdmin, ReadOnlyInline
from runs.models import Autopilot, Consent, Run


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "state", "turns", "cost_usd", "created_at"]
    list_filter = ["state", "agent"]
    search_fields = ["title", "account__summary", "workspace", "mission_id"]


class ConsentInline(ReadOnlyInline):
    model = Consent
    fields = ["goal_id", "agent", "model", "checks", "is_used"]


@admin.register(Autopilot)
class AutopilotAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "state", "permissions", "max_cost_usd", "consented_at"]
    list_filter = ["state"]
    search_fields = ["mission_id", "workspace"]
    inlines = [ConsentInline]
