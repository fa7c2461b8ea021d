from django.contrib import admin

from core.readonly_admin import ReadOnlyAdmin, ReadOnlyInline
from runs.models import Autopilot, Brought, Consent, MissionBranch, Run, Task


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "state", "turns", "cost_usd", "created_at"]
    list_filter = ["state", "agent"]
    search_fields = ["title", "account__summary", "workspace", "mission_id"]


@admin.register(Task)
class TaskAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "workspace", "next_at", "created_at"]
    search_fields = ["text", "workspace", "mission_id"]


class ConsentInline(ReadOnlyInline):
    model = Consent
    fields = ["goal_id", "agent", "model", "checks", "is_used"]


@admin.register(Autopilot)
class AutopilotAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "state", "permissions", "max_cost_usd", "consented_at"]
    list_filter = ["state"]
    search_fields = ["mission_id", "workspace"]
    inlines = [ConsentInline]


@admin.register(MissionBranch)
class MissionBranchAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "base", "workspace", "mission_id"]


@admin.register(Brought)
class BroughtAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "groups"]
