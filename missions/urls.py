from django.urls import include, path

from missions.api import drafts, edits, missions, planner, recovery, reports
from missions.pages import archive, ask, board, editor, planning

PLANNING = "__hermes_plannings/<uuid:planning_id>"

api = [
    path("goal", missions.GoalView.as_view()),
    path("create", missions.CreateView.as_view()),
    path("tick", missions.TickView.as_view(), name="tick"),
    path("set-active", missions.SetActiveView.as_view(), name="set-active"),
    path("clear", missions.ClearView.as_view(), name="clear"),
    path("edit", edits.EditView.as_view()),
    path("notes", edits.NotesView.as_view(), name="notes"),
    path("verdict", edits.VerdictView.as_view(), name="verdict"),
    path("delete", edits.DeleteView.as_view(), name="delete"),
    path("export", edits.ExportView.as_view(), name="export"),
    path("report", reports.ReportView.as_view()),
    path("dismiss-report", reports.DismissReportView.as_view(), name="dismiss-report"),
    path("optimize", planner.OptimizeView.as_view()),
    path("revise", planner.ReviseView.as_view(), name="revise"),
    path("goal-text", planner.GoalTextView.as_view(), name="goal-text"),
    path("preview-reply", drafts.PreviewReplyView.as_view(), name="preview-reply"),
    path("revert", drafts.RevertView.as_view(), name="revert"),
    path("preview", drafts.PreviewView.as_view()),
    path("drafts", drafts.DraftListView.as_view()),
    path("commit", drafts.CommitView.as_view(), name="commit"),
    path("discard", drafts.DiscardView.as_view(), name="discard"),
    path("planning-prompt", drafts.PlanningPromptView.as_view(), name="planning-prompt"),
    path("backups", recovery.BackupListView.as_view()),
    path("restore", recovery.RestoreView.as_view(), name="restore"),
    path("start-afresh", recovery.StartAfreshView.as_view(), name="start-afresh"),
]

pages = [
    path("archive", archive.archive, name="archive"),
    path("mission", archive.mission, name="mission"),
    path("ask", ask.ask, name="ask"),
    path("backups", archive.backups, name="backups"),
    path("paste", planning.paste, name="paste"),
    path("editor", editor.editor, name="editor"),
    path("mission/editor", editor.mission_editor, name="mission-editor"),
    path("plannings/<uuid:planning_id>", planning.planning, name="planning"),
    path("drafts/<uuid:draft_id>", planning.preview, name="preview"),
    path("drafts/<uuid:draft_id>/editor", editor.draft_editor, name="editor"),
]

urlpatterns = [
    path("", board.home),
    path("agents/<agent:agent>", board.board, name="board"),
    path("agents/<agent:agent>/", include(pages)),
    path("__hermes_missions", missions.MissionListView.as_view()),
    path("__hermes_missions/", include(api)),
    path("__hermes_plannings", planner.PlanningStartView.as_view(), name="planning-start"),
    path(PLANNING, planner.PlanningView.as_view(), name="planning-record"),
    path(f"{PLANNING}/ask", planner.PlanningAskView.as_view(), name="planning-ask"),
    path(f"{PLANNING}/write", planner.PlanningWriteView.as_view(), name="planning-write"),
    path(f"{PLANNING}/cancel", planner.PlanningCancelView.as_view(), name="planning-cancel"),
]
