"""Builds our copy of a project's graph. The one before it stays until the new one is whole."""

import asyncio
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from chat.graphs import graphify
from chat.graphs.graphify import BuildFailed
from chat.graphs.index import index_of
from chat.models import Project
from core import background, live
from core.processes.child import ChildFailed, running
from core.programs import ProgramMissing
from core.redaction import redact

LARGEST_GRAPH = 200 * 10**6
TOO_LARGE = f"The graph is over {LARGEST_GRAPH // 10**6} MB. Use a smaller folder."
INDEX_SECONDS = 3600

# A build takes every core, so they take turns.
_one_at_a_time = asyncio.Lock()


@dataclass
class Progress:
    stage: str = "Waiting for another build"
    done: int = 0
    total: int = 0

    def show(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.stage, self.done, self.total = stage, done, total
        live.changes.ring()


async def build(project: Project, progress: Progress) -> str:
    """Gives what went wrong, if anything did."""
    staging = project.folder / "next"
    try:
        await asyncio.to_thread(_empty, staging)
        graph = Path(project.path) if project.is_import else await _extract(project, staging, progress)
        progress.show("Laying out the pictures")
        await _index(graph, staging / project.graph_file.name, staging / project.index_file.name)
        await background.uninterrupted(background.in_thread(_adopt, project, staging))
    except (BuildFailed, ChildFailed, ProgramMissing, OSError) as failure:
        return redact(str(failure), 400)
    finally:
        await asyncio.to_thread(shutil.rmtree, staging, ignore_errors=True)
    return ""


async def _extract(project: Project, out: Path, progress: Progress) -> Path:
    def count(done: int, total: int) -> None:
        progress.show("Finding communities" if done == total else f"Read {done:,} of {total:,} files", done, total)

    async with _one_at_a_time:
        progress.show("Reading the folder")
        return await graphify.extract(Path(project.path), out, count)


async def _index(graph: Path, copy: Path, index: Path) -> None:
    if (await asyncio.to_thread(graph.stat)).st_size > LARGEST_GRAPH:
        raise BuildFailed(TOO_LARGE)
    argv: list[str | Path] = [sys.executable, "-m", "chat.graphs.indexer", graph, copy, index]
    async with running(argv, cwd=settings.PACKAGE_DIR.parent) as child:
        child.give_way()
        await child.exits_within(INDEX_SECONDS)
    if child.exit_code != 0:
        raise BuildFailed(child.stderr.strip().rpartition("\n")[2] or "The graph could not be laid out.")


def _empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)


def _adopt(project: Project, staging: Path) -> None:
    for file in (project.graph_file, project.index_file):
        (staging / file.name).replace(file)
    with index_of(project) as index:
        counts = {**index.counts(), "dropped_link_count": index.dropped_link_count()}
    Project.objects.filter(pk=project.pk).update(**counts, built_at=timezone.now())
