from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from core.readonly_admin import ReadOnlyAdmin, ReadOnlyInline
from missions.mirror import mirror_sync
from missions.models import Activity, Draft, GoalRow, MissionRow, Planning, Report
from missions.store import file_repository


class MirrorAdmin(ReadOnlyAdmin):
    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        mirror_sync(store=file_repository().read())
        return super().changelist_view(request, *args, **kwargs)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        mirror_sync(store=file_repository().read())
        return super().change_view(request, *args, **kwargs)


class GoalInline(ReadOnlyInline):
    model = GoalRow
    fields = ["num", "title", "actor", "done", "done_when", "after", "due", "deliverables", "attended"]


@admin.register(MissionRow)
class MissionAdmin(MirrorAdmin):
    list_display = ["__str__", "outcome", "active", "goals_done", "goal_count", "deadline", "achieved"]
    list_filter = ["active", "in_progress"]
    search_fields = ["title", "outcome", "mission_id"]
    exclude = ["key", "digest"]
    inlines = [GoalInline]


@admin.register(GoalRow)
class GoalAdmin(MirrorAdmin):
    list_display = ["__str__", "num", "mission", "actor", "done", "ready", "due", "done_when"]
    list_filter = ["done", "ready", "actor", "attended", "mission__active"]
    search_fields = ["title", "done_when", "full_prompt", "goal_id", "mission__title"]
    exclude = ["key", "position"]


@admin.register(Draft)
class DraftAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "version", "by_agent", "created_at", "committed_at"]
    list_filter = ["by_agent", ("committed_at", admin.EmptyFieldListFilter)]
    search_fields = ["plan__title", "plan__binary_outcome", "mission_id"]
    readonly_fields = ["created_at"]


@admin.register(Planning)
class PlanningAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "state", "created_at"]
    search_fields = ["wish", "instruction"]


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "goal_id", "at"]
    search_fields = ["note", "goal_id"]


@admin.register(Activity)
class ActivityAdmin(ReadOnlyAdmin):
    list_display = ["at", "action", "summary", "source", "role"]
    list_filter = ["action", "source", "role"]
    search_fields = ["summary", "action", "mission_id"]
    readonly_fields = ["at"]
