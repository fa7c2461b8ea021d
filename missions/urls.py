from django.urls import include, path

from core.routes import page_path, rest_path
from missions.api import drafts, edits, missions, planner, recovery, reports
from missions.pages import archive, ask, board, editor, planning

PLANNING = "__hermes_plannings/<uuid:planning_id>"

api = [
    rest_path("goal", missions.goal_detail),
    rest_path("create", missions.create),
    rest_path("tick", missions.tick, name="tick"),
    rest_path("set-active", missions.set_active, name="set-active"),
    rest_path("clear", missions.clear, name="clear"),
    rest_path("edit", edits.read_editable, edits.edit),
    rest_path("notes", edits.notes, name="notes"),
    rest_path("verdict", edits.verdict, name="verdict"),
    rest_path("withdraw-verdict", edits.withdraw_verdict, name="withdraw-verdict"),
    rest_path("facts", edits.facts, name="facts"),
    rest_path("measure", edits.measure, name="measure"),
    rest_path("delete", edits.delete_mission, name="delete"),
    rest_path("export", edits.export_mission, name="export"),
    rest_path("report", reports.report),
    rest_path("dismiss-report", reports.dismiss, name="dismiss-report"),
    rest_path("optimize", planner.optimize),
    rest_path("revise", planner.revise, name="revise"),
    rest_path("replan", planner.replan, name="replan"),
    rest_path("goal-text", planner.goal_text, name="goal-text"),
    rest_path("preview-reply", drafts.preview_reply, name="preview-reply"),
    rest_path("revert", drafts.revert, name="revert"),
    rest_path("preview", drafts.preview),
    rest_path("drafts", drafts.draft_list),
    rest_path("commit", drafts.commit, name="commit"),
    rest_path("discard", drafts.discard, name="discard"),
    rest_path("planning-prompt", drafts.mint_planning_prompt, name="planning-prompt"),
    rest_path("backups", recovery.backup_list),
    rest_path("restore", recovery.restore, name="restore"),
    rest_path("start-afresh", recovery.start_afresh, name="start-afresh"),
]

pages = [
    page_path("archive", archive.archive, name="archive"),
    page_path("mission", archive.mission, name="mission"),
    page_path("ask", ask.ask, name="ask"),
    page_path("backups", archive.backups, name="backups"),
    path("paste", planning.paste, name="paste"),
    path("editor", editor.editor, name="editor"),
    path("mission/editor", editor.mission_editor, name="mission-editor"),
    page_path("plannings/<uuid:planning_id>", planning.planning, name="planning"),
    page_path("drafts/<uuid:draft_id>", planning.preview, name="preview"),
    path("drafts/<uuid:draft_id>/editor", editor.draft_editor, name="editor"),
]

urlpatterns = [
    page_path("", board.home),
    page_path("agents/<agent:agent>", board.board, name="board"),
    path("agents/<agent:agent>/", include(pages)),
    rest_path("__hermes_missions", missions.mission_list),
    path("__hermes_missions/", include(api)),
    rest_path("__hermes_plannings", planner.start, name="planning-start"),
    rest_path("__hermes_plannings/attachments", planner.attach, name="attach"),
    rest_path(PLANNING, planner.planning_detail, planner.discard, name="planning-record"),
    rest_path(f"{PLANNING}/ask", planner.ask, name="planning-ask"),
    rest_path(f"{PLANNING}/write", planner.write, name="planning-write"),
    rest_path(f"{PLANNING}/cancel", planner.cancel, name="planning-cancel"),
]
