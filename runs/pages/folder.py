"""What the run form and autopilot's page say about the chosen folder, before the start."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from agents.presentation import Presentation
from core.caller import Caller
from core.errors import Refusal
from core.payloads import Folder, Payload
from missions.document import Mission
from runs import selectors
from runs.actions.starting import run_locking
from runs.branches.selectors import branch_chosen
from runs.copies.survey import FolderTooLarge
from runs.limits import RUN_LIMITS
from runs.places.furnishing import ignored_in
from runs.repositories.repository import Repository

LONGEST_PROPOSED_NAME = 50


class _FolderQuery(Payload):
    workspace = Folder()


def destination_for(caller: Caller, mission: Mission, workspace: str) -> dict[str, Any]:
    """It comes with the page itself, so that a quick Start cannot miss the mission's branch."""
    chosen = branch_chosen(caller, mission.id)
    words = slugify(mission.title)[:LONGEST_PROPOSED_NAME].rstrip("-")
    return {
        "is_in_git": bool(workspace and Repository.of(Path(workspace))),
        "branch": chosen.name if chosen else mission.branch or f"mission/{words or 'work'}",
        "goes_to_branch": bool(chosen and chosen.workspace == workspace),
    }


def folder_facts(request: HttpRequest, agent: Presentation) -> HttpResponse:
    """The form fetches it, since counting files takes a while."""
    context: dict[str, object] = {}
    if folder := _FolderQuery.check(request.GET)[0].get("workspace"):
        context = {"locking": run_locking(folder), "is_in_git": bool(Repository.of(folder))}
        # Any other trouble is reported by Start.
        with suppress(Refusal):
            context |= _what_a_copy_lacks(folder)
    return render(request, "runs/_folder.html", context)


def _what_a_copy_lacks(folder: Path) -> dict[str, object]:
    try:
        ignored = async_to_sync(ignored_in)(folder)
    except FolderTooLarge as refusal:
        return {"too_large": refusal.message}
    groups = ignored.groups()
    chosen = selectors.groups_brought_from(str(folder))
    shown = groups[: RUN_LIMITS.groups_of_ignored_files]
    return {
        "groups": shown,
        "unlisted": len(groups) - len(shown),
        "installed": ignored.installed,
        "chosen_groups": chosen,
        # They stay chosen, for when those files are there again.
        "absent_groups": sorted({*chosen} - {group.name for group in shown}),
    }
