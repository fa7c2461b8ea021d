from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig


class OperatorAdminConfig(AdminConfig):
    default_site = "config.admin_site.OperatorAdminSite"

    def ready(self) -> None:
        super().ready()
        # There are no accounts. django.contrib.auth is installed only because the admin imports it.
        admin.site.unregister([apps.get_model("auth.User"), apps.get_model("auth.Group")])
