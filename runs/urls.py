from core.routes import page_path, rest_path
from runs.api import autopilot, branch, checks, documents, runs, tasks, trying
from runs.pages import autopilot as autopilot_pages
from runs.pages import branch as branch_pages
from runs.pages import documents as document_pages
from runs.pages import files, folder, form, review, run, space
from runs.pages import tasks as task_pages
from runs.pages import trying as trying_pages

AGENT = "agents/<agent:agent>"
TASK = "__tasks/<uuid:task_id>"
RUN = "__hermes_runs/<uuid:run_id>"

pages = [
    page_path(f"{AGENT}/run", form.run_form, name="run-form"),
    page_path(f"{AGENT}/run/folder", folder.folder_facts, name="run-folder"),
    page_path(f"{AGENT}/runs/space", space.space, name="runs-space"),
    page_path(f"{AGENT}/runs/<uuid:run_id>", run.run, name="run"),
    page_path(f"{AGENT}/runs/<uuid:run_id>/files/<slug:key>", review.part, name="run-part"),
    page_path(f"{AGENT}/runs/<uuid:run_id>/console/<slug:which>", trying_pages.console, name="run-console"),
    page_path(f"{AGENT}/tasks", task_pages.tasks, name="tasks"),
    page_path(f"{AGENT}/autopilot", autopilot_pages.consent, name="autopilot-form"),
    page_path(f"{AGENT}/branch", branch_pages.branch, name="branch-page"),
    page_path(f"{AGENT}/branch/files/<slug:key>", branch_pages.part, name="branch-part"),
    page_path(f"{AGENT}/documents", document_pages.documents, name="documents"),
    page_path(f"{AGENT}/documents/<slug:key>", document_pages.document, name="document"),
    page_path("previews/<slug:key>/file", files.file, name="preview-file"),
    page_path("previews/<slug:key>/frame", files.frame, name="preview-frame"),
    page_path("previews/<slug:key>/more", files.more, name="preview-more"),
    page_path("previews/<slug:key>/picture", files.picture, name="preview-picture"),
]

run_routes = [
    rest_path("__hermes_runs", runs.run_list, runs.start, name="runs"),
    rest_path("__hermes_runs/contract", runs.draft_contract, name="run-contract"),
    rest_path("__hermes_runs/free-space", runs.free_space, name="runs-free-space"),
    rest_path(RUN, runs.run_detail, runs.run_delete, name="run-detail"),
    rest_path(f"{RUN}/accept", runs.accept, name="run-accept"),
    rest_path(f"{RUN}/refresh", runs.refresh, name="run-refresh"),
    rest_path(f"{RUN}/file", runs.run_file, name="run-file"),
    rest_path(f"{RUN}/text", runs.run_text, name="run-text"),
    rest_path(f"{RUN}/upload", runs.upload, name="run-upload"),
    rest_path(f"{RUN}/try", trying.try_command, trying.stop_command, name="run-try"),
    rest_path(f"{RUN}/app", trying.start_app, trying.stop_app, name="run-app"),
    rest_path(f"{RUN}/open", trying.open_files, name="run-open"),
    *(rest_path(f"{RUN}/{name}", runs.action(name), name=f"run-{name}") for name in runs.ACTIONS),
]

task_routes = [
    rest_path("__tasks", tasks.task_list, tasks.create, name="task-start"),
    rest_path(TASK, tasks.task_delete, name="task-delete"),
    *(rest_path(f"{TASK}/{name}", tasks.action(name), name=f"task-{name}") for name in tasks.ACTIONS),
]

autopilot_routes = [
    rest_path("__hermes_autopilot", autopilot.read, autopilot.start, name="autopilot"),
    rest_path("__hermes_autopilot/approve", autopilot.approve, name="autopilot-approve"),
    rest_path("__hermes_autopilot/retry", autopilot.retry, name="autopilot-retry"),
    *(
        rest_path(f"__hermes_autopilot/{name}", autopilot.action(name), name=f"autopilot-{name}")
        for name in autopilot.ACTIONS
    ),
]

branch_routes = [
    rest_path("__hermes_branch", branch.read),
    rest_path("__hermes_branch/push", branch.push, name="branch-push"),
    rest_path("__hermes_branch/merge", branch.merge, name="branch-merge"),
]

check_routes = [
    rest_path("__hermes_checks", checks.read),
    rest_path("__hermes_checks/run", checks.run_all, name="checks-run"),
    rest_path("__hermes_checks/retire", checks.retire, name="check-retire"),
]

document_routes = [
    rest_path("__hermes_documents", documents.in_folder),
    rest_path("__hermes_documents/delivered", documents.delivered),
    rest_path("__hermes_documents/trash", documents.in_trash),
    rest_path("__hermes_documents/delete", documents.delete, name="document-delete"),
    rest_path("__hermes_documents/restore", documents.restore, name="document-restore"),
    rest_path("__hermes_documents/empty-trash", documents.empty_trash, name="trash-empty"),
]

urlpatterns = [*pages, *run_routes, *task_routes, *autopilot_routes, *branch_routes, *check_routes, *document_routes]
