"""Try it, on a run's page."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core import desktop
from core.confinement import methods
from core.redaction import show_controls
from missions.document import Mission
from previews.kinds import Kind, is_document, kind_of
from runs.models import Run
from runs.trying.apps import APPS
from runs.trying.commands import last_commands
from runs.trying.console import Console


def trying_for(run: Run, mission: Mission | None) -> dict[str, Any] | None:
    app = APPS.get(run.id)
    if not (run.is_in_hand or (app and run.is_open)):
        return None
    paths = [file["path"] for file in run.changes.get("files", ())]
    return {
        "app": app,
        "app_command": show_controls(app.command if app else mission.app if mission else ""),
        "last_command": last_commands.get(run.id),
        # Someone who reviews a letter and a budget has nothing to run.
        "has_something_to_run": any(not is_document(path) or kind_of(path) is Kind.HTML for path in paths),
        "can_confine": not methods.why_unavailable(),
        "has_editor": bool(desktop.editor()),
    }


def console(request: HttpRequest, agent: Presentation, run_id: UUID, which: str) -> HttpResponse:
    """The page asks again and again while that is running."""
    app = APPS.get(run_id)
    shown: Console | None = (app.console if app else None) if which == "app" else last_commands.get(run_id)
    return render(request, "runs/trying/_console.html", {"console": shown, "which": which})
