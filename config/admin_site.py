from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest

from core.caller import Role, caller_of


class OperatorAdminSite(AdminSite):
    """The Django admin, opened by the gate's unlock and not by an account."""

    site_header = site_title = "Mission Control admin"
    index_title = "Records"

    def has_permission(self, request: HttpRequest) -> bool:
        return caller_of(request).role is Role.OPERATOR

    def get_urls(self) -> list[Any]:
        needs_an_account = {"login", "logout", "password_change", "password_change_done", "view_on_site"}
        return [url for url in super().get_urls() if getattr(url, "name", None) not in needs_an_account]
