"""The graphify program. Only `update` and `query` are used: its other commands may send files to a model."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings

from core.errors import Refusal
from core.processes.child import ChildFailed, run, running
from core.programs import Program, ProgramMissing

PROGRAM = Program("graphify", "MISSION_CONTROL_GRAPHIFY_BIN", (str(Path(sys.executable).parent),))
QUERY_SECONDS = 20
LONGEST_FINDING = 6000

_OFFLINE = {"GRAPHIFY_BACKEND": "none", "GRAPHIFY_NO_AUTO_REFRESH": "1", "GRAPHIFY_QUERY_LOG_DISABLE": "1"}
_PROGRESS = re.compile(r"AST extraction: (\d+)/(\d+)")


class GraphifyUnavailable(Refusal):
    code, status = "graphify_unavailable", 503

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Add it with `{settings.GRAPH_INSTALL}`, on Python 3.11.5 or later.")


class BuildFailed(Exception):
    """The message says why."""


def require(*, to_build: bool) -> None:
    """A graph that is already built needs only networkx."""
    if not (find_spec("networkx") and find_spec("numpy")):
        raise GraphifyUnavailable("The graph extra is not installed")
    try:
        if to_build:
            PROGRAM.find()
    except ProgramMissing as cause:
        raise GraphifyUnavailable(f"graphify cannot be started: {cause}") from None


def why_unavailable() -> str:
    try:
        require(to_build=True)
    except GraphifyUnavailable as refusal:
        return refusal.message
    return ""


async def extract(source: Path, out: Path, on_progress: Callable[[int, int], None]) -> Path:
    env = {**_OFFLINE, "GRAPHIFY_OUT": str(out), "GRAPHIFY_VIZ_NODE_LIMIT": "0"}
    async with running([PROGRAM.find(), "update", source], cwd=out, env=env) as child:
        child.give_way()
        child.close_input()
        last_words = ""
        async for line in child.lines():
            last_words = line.strip() or last_words
            if counted := _PROGRESS.search(line):
                on_progress(int(counted[1]), int(counted[2]))
        await child.exits_within(10)
    if child.exit_code == 0 and (out / "graph.json").exists():
        return out / "graph.json"
    if child.exit_code == 0 or re.search("no code files|nothing to update", last_words + child.stderr, re.IGNORECASE):
        raise BuildFailed(
            "graphify found no code in this folder. It skips symlinks, and whatever a .gitignore covers."
        )
    raise BuildFailed(f"graphify failed: {child.stderr.strip().rpartition(chr(10))[2] or last_words}")


async def query(graph: Path, question: str) -> str:
    """What the graph has on the question's words. Empty where it has nothing, or cannot be asked."""
    # Only words, so that none is read as a flag.
    if words := " ".join(re.findall(r"\w[\w.]{1,60}", question[:2000])):
        with suppress(ProgramMissing, ChildFailed):
            argv: list[str | Path] = [PROGRAM.find(), "query", words, "--graph", graph]
            env = {**_OFFLINE, "GRAPHIFY_OUT": str(graph.parent)}
            ended = await run(argv, seconds=QUERY_SECONDS, cwd=graph.parent, env=env)
            return ended.stdout.strip()[:LONGEST_FINDING] if ended.exit_code == 0 else ""
    return ""
