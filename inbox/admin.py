from django.contrib import admin

from core.readonly_admin import ReadOnlyAdmin
from inbox.models import Event


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["at", "what", "title"]
    search_fields = ["title", "words", "mission_id"]
