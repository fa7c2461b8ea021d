"""Opens a folder or a document with the operator's own programs. It blocks."""

import shlex
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from core.errors import WrongState
from core.processes.environment import child_environment

# The system opens these to be read or played. It might run any other kind, and a browser runs what is in a web page.
DOCUMENTS = frozenset(
    {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pdf", ".txt", ".md", ".markdown", ".csv", ".tsv"}
    | {".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3", ".m4a", ".wav", ".flac", ".ogg", ".mp4", ".mov", ".webm"}
)
# Some desktops go by a file's content and not by its name.
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_USUAL_EDITORS = ("code", "cursor", "zed", "subl", "codium", "idea", "pycharm")
SECONDS_TO_FAIL = 1


def editor() -> list[str]:
    """Its command, which is empty if none is known."""
    return shlex.split(settings.EDITOR) or [name for name in _USUAL_EDITORS if shutil.which(name)][:1]


def open_in_editor(folder: Path) -> None:
    if not (command := editor()):
        raise WrongState("No editor was found; name yours in MISSION_CONTROL_EDITOR, and start the server again.")
    _launch([*command, folder])


def show_in_file_manager(path: Path) -> None:
    # macOS would start a folder whose name ends in .app, so there it is only pointed at.
    _launch(["open", "-R", path] if sys.platform == "darwin" else [_opener(), path if path.is_dir() else path.parent])


def open_document(file: Path) -> None:
    mode = file.lstat().st_mode
    is_plain = stat.S_ISREG(mode) and not mode & 0o111 and file.suffix.lower() in DOCUMENTS
    if not is_plain or _looks_like_a_program(file):
        raise WrongState("Your computer might run this file, so it is not opened; show it in its folder instead.")
    _launch([_opener(), file])


def _looks_like_a_program(file: Path) -> bool:
    with file.open("rb") as opened:
        start = opened.read(4096)
    return start.startswith(_PROGRAM_STARTS) or b"[Desktop Entry]" in start


def _opener() -> str:
    """WSL has wslview."""
    return "open" if sys.platform == "darwin" else shutil.which("wslview") or "xdg-open"


def _launch(argv: list[str | Path]) -> None:
    """The program is the operator's, and goes on when the server stops."""
    try:
        process = subprocess.Popen(
            argv,
            cwd=Path.home(),
            env=child_environment(),
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
    except OSError:
        raise WrongState(f"This computer has no {argv[0]} to open it with; download the file instead.") from None
    with suppress(subprocess.TimeoutExpired):
        if process.wait(SECONDS_TO_FAIL):
            raise WrongState("This computer found no program to open it with; download the file instead.")
