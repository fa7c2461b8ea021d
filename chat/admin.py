from django.contrib import admin

from chat.models import Conversation, Project, Rule, Turn
from core.readonly_admin import ReadOnlyAdmin


@admin.register(Conversation)
class ConversationAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "agent", "purpose", "context_label", "cost_usd", "updated_at"]
    list_filter = ["agent", "purpose"]
    search_fields = ["title", "session_id", "workspace"]


@admin.register(Turn)
class TurnAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "conversation", "state", "started_at", "ended_at"]
    list_filter = ["state", "conversation__agent"]
    search_fields = ["prompt", "reply", "conversation__title"]
    ordering = ["-started_at"]


@admin.register(Project)
class ProjectAdmin(ReadOnlyAdmin):
    list_display = ["name", "path", "state", "node_count", "edge_count", "built_at"]
    search_fields = ["name", "path"]


@admin.register(Rule)
class RuleAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "tool", "agent", "scope", "created_at"]
    search_fields = ["covers", "scope"]
