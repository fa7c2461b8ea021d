"""Opens a run's files on the operator's desktop: in its copy while it has one, and otherwise in their folder."""

import os
from pathlib import Path

from core import desktop
from core.errors import NotFound, WrongState
from runs.copies.reach import Reach
from runs.machine import State
from runs.models import Run

IN_FOLDER, IN_EDITOR, IN_PROGRAM = WAYS = ("folder", "editor", "program")


def files_open(run: Run, *, path: str, way: str) -> None:
    """It blocks. An empty `path` is for the whole folder."""
    if run.is_in_copy and not (run.copy or (run.state == State.ACCEPTED and not run.branch)):
        raise WrongState("This run's files are in no folder; download them from its page.")
    reach = Reach(Path(run.copy or run.workspace), run.in_git.height)
    target = Path(os.path.normpath(reach.folder / path))
    # The agent may have left a link that leads anywhere.
    if not (target.is_relative_to(reach.top) and os.path.realpath(target) == str(target) and os.path.exists(target)):  # noqa: PTH110
        raise NotFound("There is no such file to open; it may have been moved, or be a link.")
    if way == IN_EDITOR:
        desktop.open_in_editor(target)
    elif way == IN_PROGRAM and path:
        desktop.open_document(target)
    else:
        desktop.show_in_file_manager(target)
