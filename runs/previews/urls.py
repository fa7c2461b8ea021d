from core.routes import page_path, rest_path
from runs.previews import views

urlpatterns = [
    page_path("previews/<slug:key>/file", views.file, name="preview-file"),
    page_path("previews/<slug:key>/frame", views.frame, name="preview-frame"),
    rest_path("__hermes_runs/<uuid:run_id>/file", views.run_file, name="run-file"),
]
