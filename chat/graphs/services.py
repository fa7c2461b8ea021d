"""A project's life. The server owns a build. Call these on its loop."""

import asyncio
import logging
import shutil
from collections import Counter
from pathlib import Path
from typing import Any
from uuid import UUID

from django.db import transaction

from chat.graphs import building, graphify
from chat.graphs.building import Progress
from chat.graphs.pictures import HUES
from chat.graphs.selectors import project_by_id
from chat.models import Conversation, Project
from core import background, live
from core.errors import OUR_FAULT, InvalidPayload, WrongState
from core.jobs import Jobs

State = Project.State
# A request to import waits this long, so that a file which is not a graph is refused and leaves no project behind.
IMPORT_WAIT_SECONDS = 10

logger = logging.getLogger(__name__)

_changing = asyncio.Lock()
BUILDS = Jobs[Progress](recover=lambda: background.in_database(_end_build, "The server stopped during the build."))


async def project_add(*, path: Path, name: str) -> Project:
    """Adding a path again rebuilds its project."""
    is_import = await asyncio.to_thread(_check_source, path)
    async with _changing:
        project, is_new = await background.in_database(_find_or_create, path, name, is_import)
        if project.id not in BUILDS:
            await _begin(project)
    if is_import:
        await BUILDS.wait(project.id, seconds=IMPORT_WAIT_SECONDS)
    project = await background.in_database(project_by_id, project.id)
    if is_new and is_import and project.state == State.FAILED:
        await project_remove(project_id=project.id)
        raise InvalidPayload.for_fields({"path": f"Give a code folder, or a graph.json. {project.problem}"})
    return project


async def project_rebuild(*, project_id: UUID) -> Project:
    async with _changing:
        project = await background.in_database(project_by_id, project_id)
        if project.id in BUILDS:
            raise WrongState("It is being built already; wait for that, or cancel it.")
        if await asyncio.to_thread(lambda: project.source_is_gone):
            raise WrongState("Its source has gone away. The graph that we have is kept.")
        await asyncio.to_thread(graphify.require, to_build=not project.is_import)
        await _begin(project)
    return project


async def project_cancel(*, project_id: UUID) -> Project:
    if await BUILDS.cancel(project_id):
        await background.in_database(_end_build, "You cancelled the build.", pk=project_id)
    return await background.in_database(project_by_id, project_id)


async def project_remove(*, project_id: UUID) -> None:
    """Only our copy goes."""
    async with _changing:
        project = await project_cancel(project_id=project_id)
        await asyncio.to_thread(shutil.rmtree, project.folder, ignore_errors=True)
        await background.in_database(_delete, project)
    live.changes.ring()


def _check_source(path: Path) -> bool:
    """Says whether it is a graph to import, and not a folder to build one from."""
    try:
        if path.is_dir():
            problem = "" if any(path.iterdir()) else "That folder is empty."
        elif path.is_file():
            problem = building.TOO_LARGE if path.stat().st_size > building.LARGEST_GRAPH else ""
        else:
            problem = "Give a folder, or a graph.json file."
    except OSError as error:
        problem = f"It cannot be opened ({error.strerror})."
    if problem:
        raise InvalidPayload.for_fields({"path": problem})
    graphify.require(to_build=path.is_dir())
    return path.is_file()


@transaction.atomic
def _find_or_create(path: Path, name: str, is_import: bool) -> tuple[Project, bool]:
    in_use = Counter(Project.objects.values_list("hue", flat=True))
    words = [part for part in (*path.parent.parts[1:], path.stem if is_import else path.name) if part]
    own_name = next((word for word in reversed(words) if word not in ("graph", "graphify-out")), "Project")
    if Project.objects.filter(name=own_name).exists():
        own_name = "/".join(path.parts[-2:])
    fields = {"name": name or own_name, "is_import": is_import, "hue": min(range(HUES), key=in_use.__getitem__)}
    return Project.objects.get_or_create(fields, path=str(path))


@transaction.atomic
def _delete(project: Project) -> None:
    Conversation.objects.filter(project=project).update(context_label=f"Began with {project.name}, since removed")
    project.delete()


async def _begin(project: Project) -> None:
    project.state, project.problem = State.BUILDING, ""
    await background.in_database(project.save, update_fields=["state", "problem"])
    progress = Progress()
    BUILDS.start(project.id, _work(project, progress), progress)
    live.changes.ring()


async def _work(project: Project, progress: Progress) -> None:
    try:
        problem = await building.build(project, progress)
    except Exception:
        logger.exception("A build broke off.")
        problem = OUR_FAULT
    await background.in_database(_end_build, problem, pk=project.id)


def _end_build(problem: str, **which: Any) -> None:
    """A project whose rebuild came to nothing is still ready, with the graph that it had."""
    building = Project.objects.filter(state=State.BUILDING, **which)
    building.filter(built_at=None).update(state=State.FAILED, problem=problem)
    building.update(state=State.READY, problem=problem)
    live.changes.ring()
