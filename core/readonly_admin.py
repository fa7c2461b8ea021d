from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from core.errors import NotFound


class ReadOnly:
    """Whoever passed the gate may look; nobody may change, since writes belong to the services."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class ReadOnlyAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        # The admin would report this through the messages framework, which is not installed.
        if (record := super().get_object(request, object_id, from_field)) is None:
            raise NotFound("That record no longer exists; go back to the list.")
        return record


class ReadOnlyInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    show_change_link = True
