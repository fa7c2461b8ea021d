"""What a run's commands may reach, wherever it works. It reads the disk."""

import os
from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

import platformdirs
from django.conf import settings

from agents.driver import AgentUnavailable
from agents.drivers import DRIVERS, driver_of
from core.confinement.keys import homes_of_keys
from core.confinement.methods import method_here
from core.confinement.rules import Access, Confinement, real
from core.errors import InvalidPayload
from core.names import some_of
from runs.copies.reach import Reach
from runs.models import Run

# The variables that send each tool's downloads to a part of our cache. Most tools follow the first.
_CACHES = {
    "XDG_CACHE_HOME": "",
    "UV_CACHE_DIR": "uv",
    "PIP_CACHE_DIR": "pip",
    "npm_config_cache": "npm",
    "GOMODCACHE": "go-modules",
    "GOCACHE": "go-build",
    "CARGO_HOME": "cargo",
}


def cache_folder() -> Path:
    return settings.STATE_DIR.resolve() / "cache"


def temporary_folders() -> Path:
    return settings.STATE_DIR.resolve() / "tmp"


def temporary_folder_of(run_id: UUID) -> Path:
    """Its name is short, to leave room in the path of a socket."""
    return temporary_folders() / run_id.hex[:8]


def can_be_confined(run: Run) -> bool:
    return run.calls_for_confinement and method_here() is not None


def require_local_commands(run: Run) -> None:
    """An agent that runs its commands on another machine would be paid for work that misses the copy."""
    if (run.is_in_copy or run.surroundings.confined) and (
        problem := driver_of(run.agent).why_commands_run_elsewhere()
    ):
        raise AgentUnavailable(problem)


def confinement_around(run: Run, *, works_in: Path) -> Confinement:
    temporary = temporary_folder_of(run.id)
    cache = cache_folder()
    for folder in (temporary, cache):
        folder.mkdir(parents=True, exist_ok=True)
    return (
        Confinement(temporary)
        .granting(Access.WRITE, map(Path, run.terms.also_writable))
        # These stay read-only even inside a folder that is writable. The second holds missions.json.
        .granting(Access.READ, [Path(run.workspace), settings.HERMES_HOME])
        .granting(Access.WRITE, [works_in, cache])
        .granting(Access.NONE, _hidden())
    )


def variables_of(run: Run, *, confined: bool = False) -> dict[str, str]:
    variables = {"PORT": str(run.surroundings.port)}
    if run.copy:
        folder, copy = (Reach(Path(path), run.in_git.height).top for path in (run.workspace, run.copy))
        variables |= _programs_in_the_copy(folder=folder, copy=copy)
    if confined or run.surroundings.confined:
        variables |= _installed_browsers()
        variables |= {name: str(cache_folder() / part) for name, part in _CACHES.items()}
        # A linked file would be the same file in the cache, and in every other run's environment.
        variables["UV_LINK_MODE"] = "copy"
    return variables


def _programs_in_the_copy(*, folder: Path, copy: Path) -> dict[str, str]:
    """The server may have been started with the folder's own environment active, whose code is the folder's."""

    def moved(entry: str) -> str:
        return str(copy / Path(entry).relative_to(folder)) if Path(entry).is_relative_to(folder) else entry

    # The home folder holds programs that belong to no project.
    if Path.home().resolve().is_relative_to(folder):
        return {}
    present = [name for name in ("PATH", "VIRTUAL_ENV") if name in os.environ]
    return {name: os.pathsep.join(map(moved, os.environ[name].split(os.pathsep))) for name in present}


def _installed_browsers() -> dict[str, str]:
    """Playwright keeps its browsers in the operator's cache, and would find none in ours."""
    browsers = platformdirs.user_cache_path() / "ms-playwright"
    is_needed = browsers.is_dir() and "PLAYWRIGHT_BROWSERS_PATH" not in os.environ
    return {"PLAYWRIGHT_BROWSERS_PATH": str(browsers)} if is_needed else {}


def why_never_writable(folder: Path, *, workspace: Path, is_in_copy: bool) -> str:
    """Empty for a folder that the operator can let confined commands write to."""
    folder = real(folder)
    if is_in_copy and folder.is_relative_to(workspace):
        return "That is your folder itself, which only Accept changes."
    if folder == real(settings.HERMES_HOME) or any(folder.is_relative_to(real(path)) for path in _hidden()):
        return "That folder holds keys or Mission Control's own data."
    if folder == folder.parent:
        return "That is the whole disk."
    return ""


def checked_as_writable(folders: Sequence[Path], *, workspace: Path, is_in_copy: bool) -> list[str]:
    """A request's `alsoWritable`, as it is stored."""
    for index, folder in enumerate(folders):
        if problem := why_never_writable(folder, workspace=workspace, is_in_copy=is_in_copy):
            raise InvalidPayload.for_fields({f"alsoWritable.{index}": problem})
    return list(dict.fromkeys(map(str, folders)))


def _hidden() -> list[Path]:
    return [settings.STATE_DIR, *_keys()]


def _keys() -> list[Path]:
    return [*homes_of_keys(), *(path for driver in DRIVERS.values() for path in driver.key_files())]


def why_a_copy_would_leak(folder: Path) -> str:
    """Confinement hides keys where they lie, and would not hide their duplicates."""
    inside = [real(path) for path in _keys() if real(path).is_relative_to(folder) and path.exists()]
    if not inside:
        return ""
    names = some_of([str(path.relative_to(folder)) for path in inside])
    return f"This folder holds your keys or logins ({names}), which a copy would show the agent. Choose one inside it."
