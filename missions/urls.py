from django.urls import include, path

from missions.api import drafts, missions, recovery
from missions.pages import archive, ask, board, planning

api = [
    path("goal", missions.GoalView.as_view()),
    path("create", missions.CreateView.as_view()),
    path("tick", missions.TickView.as_view(), name="tick"),
    path("set-active", missions.SetActiveView.as_view(), name="set-active"),
    path("clear", missions.ClearView.as_view(), name="clear"),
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
    path("editor", planning.editor, name="editor"),
    path("drafts/<uuid:draft_id>", planning.preview, name="preview"),
    path("drafts/<uuid:draft_id>/editor", planning.editor, name="editor"),
]

urlpatterns = [
    path("", board.home),
    path("agents/<agent:agent>", board.board, name="board"),
    path("agents/<agent:agent>/", include(pages)),
    path("__hermes_missions", missions.MissionListView.as_view()),
    path("__hermes_missions/", include(api)),
]
