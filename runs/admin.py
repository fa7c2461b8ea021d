from django.contrib import admin

from core.readonly_admin import ReadOnlyAdmin
from runs.models import Run


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "state", "turns", "cost_usd", "created_at"]
    list_filter = ["state", "agent"]
    search_fields = ["title", "summary", "workspace", "mission_id"]
