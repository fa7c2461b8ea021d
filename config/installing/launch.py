"""What a service manager must be told, to start the server as this shell would."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from core.folders import is_typeable
from core.processes.family import MARK

_PROGRAM = "mission-control"
_FOLDER_VARIABLES = ("MISSION_CONTROL_DOCUMENTS", "HERMES_HOME", "CLAUDE_CONFIG_DIR")
_MAY_BE_NEEDED = re.compile(r"\w+_API_KEY|ANTHROPIC_\w+|CLAUDE_CODE_(USE_\w+|OAUTH_TOKEN)|(?i:https?_proxy)")


@dataclass(frozen=True)
class Launch:
    program: Path
    port: int
    environment: dict[str, str]

    @property
    def serve(self) -> list[str]:
        return [str(self.program), "serve", "--no-browser", "--port", str(self.port)]

    @property
    def open_script(self) -> str:
        """The shell command behind the menu's entry."""
        state_folder = shlex.quote(self.environment["MISSION_CONTROL_HOME"])
        return f"export MISSION_CONTROL_HOME={state_folder}; exec {shlex.quote(str(self.program))} open"


def launch_from_this_shell(port: int) -> Launch:
    launch = Launch(_this_program(), port, _kept_environment())
    for name, value in {"The program's path": str(launch.program), **launch.environment}.items():
        if not is_typeable(value):
            raise CommandError(f"{name} holds a line break or another invisible character. Take that out first.")
    return launch


def variables_left_behind() -> list[str]:
    """Those that an agent may need to reach its model. They can hold a secret, so they are never written."""
    return sorted(name for name, value in os.environ.items() if value and _MAY_BE_NEEDED.fullmatch(name))


def _this_program() -> Path:
    # Links are not followed: an installer's link stays put when an upgrade moves what it points to.
    for candidate in (Path(sys.argv[0]).absolute(), Path(sysconfig.get_path("scripts"), _PROGRAM)):
        if candidate.name == _PROGRAM and shutil.which(candidate):
            return candidate
    raise CommandError("The `mission-control` program was not found. Install it with `uv tool install`, and use that.")


def _kept_environment() -> dict[str, str]:
    given = {name: value for name, value in os.environ.items() if value and name != MARK}
    kept = {name: value for name, value in given.items() if name.startswith("MISSION_CONTROL_")}
    # The service starts in another folder, where a relative path would mean something else.
    for name, value in given.items():
        if name in _FOLDER_VARIABLES or (name in settings.PROGRAMS and "/" in value):
            kept[name] = str(Path(value).expanduser().absolute())
    if settings.OPERATOR_TZ:
        kept["TZ"] = settings.OPERATOR_TZ
    folders = dict.fromkeys(folder for folder in os.get_exec_path() if Path(folder).is_absolute())
    return kept | {
        "MISSION_CONTROL_HOME": str(settings.STATE_DIR),
        "HERMES_DASHBOARD_ADMIN": "1",
        "PATH": os.pathsep.join(folders),
    }
