from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from config.gate import views as gate
from config.openapi.views import openapi
from core import folder_api
from core.routes import page_path, rest_path

urlpatterns = [
    page_path("unlock", gate.unlock, name="unlock"),
    rest_path("__token", gate.operator_token),
    rest_path("__agent_token", gate.agent_token),
    rest_path("__openapi.json", openapi),
    rest_path("__folders", folder_api.look_up, folder_api.create, name="folders"),
    rest_path("__folders/browse", folder_api.browse, name="folder-listing"),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
    path("", include("inbox.urls")),
    path("", include("runs.urls")),
    path("", include("missions.urls")),
    path("", include("chat.urls")),
    path("", include("agents.urls")),
]

handler400 = "config.errors.bad_request"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
