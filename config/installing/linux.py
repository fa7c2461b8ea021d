"""A systemd user unit, and an entry in the desktop's menu."""

import os
import re
from pathlib import Path

import platformdirs
from django.conf import settings
from django.core.management import CommandError

from config.installing.base import File, System, problem_with, run, succeeds
from config.installing.launch import Launch

UNIT = "mission-control.service"
_SYSTEMCTL = ("systemctl", "--user")
_DESKTOP_TARGET = "graphical-session.target"

_UNIT_TEXT = """\
# `mission-control install` writes this file. Make your own changes with `systemctl --user edit mission-control`.
[Unit]
Description=Mission Control
After=graphical-session.target
StartLimitIntervalSec=30
StartLimitBurst=3

[Service]
# systemd refuses a program whose path holds a quote, so the path is an argument.
ExecStart=/bin/sh -c 'exec "$$@"' sh {command}
{environment}
# The unlock link, which the server prints, holds the token.
StandardOutput=null
StandardError=journal
SyslogIdentifier=mission-control
Restart=on-failure
RestartSec=2
# The server ends its agents itself. A document that it opened for you stays open.
KillMode=process

[Install]
WantedBy={target}
"""

_ENTRY_TEXT = """\
[Desktop Entry]
Type=Application
Name=Mission Control
Comment=Give your agents work, and review what they made
Exec=/bin/sh -c {script}
Icon=mission-control
Terminal=false
Categories=Office;ProjectManagement;
"""


class Linux(System):
    @property
    def service_file(self) -> Path:
        return platformdirs.user_config_path() / "systemd/user" / UNIT

    @property
    def _entry_file(self) -> Path:
        return platformdirs.user_data_path() / "applications/mission-control.desktop"

    @property
    def _icon_file(self) -> Path:
        return platformdirs.user_data_path() / "icons/hicolor/scalable/apps/mission-control.svg"

    @property
    def paths(self) -> list[Path]:
        return [self.service_file, self._entry_file, self._icon_file]

    @property
    def where_errors_go(self) -> str:
        return "`journalctl --user -u mission-control` shows its errors."

    def check(self) -> None:
        if problem := problem_with(*_SYSTEMCTL, "show-environment"):
            raise CommandError(
                f"Starting at login needs systemd, which does not answer for your user: {problem}\n"
                f"Nothing was written. Start the server with `HERMES_DASHBOARD_ADMIN=1 {settings.COMMAND} serve`."
            )

    def files(self, launch: Launch) -> dict[Path, File]:
        entry = _ENTRY_TEXT.format(script=_for_desktop(launch.open_script))
        return {
            self.service_file: File("starts it at login", _unit(launch).encode(), mode=0o600),
            self._entry_file: File("puts it in the applications menu", entry.encode()),
            self._icon_file: File("its icon", (settings.ASSETS_DIR / "static/core/favicon.svg").read_bytes()),
        }

    def register(self) -> None:
        run(*_SYSTEMCTL, "daemon-reload")
        run(*_SYSTEMCTL, "enable", UNIT)

    def start(self) -> None:
        # After three failures in a row, systemd would refuse. This itself fails for a unit that is not loaded.
        succeeds(*_SYSTEMCTL, "reset-failed", UNIT)
        run(*_SYSTEMCTL, "start", UNIT)

    def withdraw(self) -> None:
        # A unit that systemd cannot read must still be replaced or removed.
        succeeds(*_SYSTEMCTL, "disable", UNIT)
        problem = problem_with(*_SYSTEMCTL, "stop", UNIT)
        if problem and succeeds(*_SYSTEMCTL, "is-active", UNIT):
            raise CommandError(f"systemd did not stop Mission Control: {problem}")

    def tidy(self) -> None:
        succeeds(*_SYSTEMCTL, "daemon-reload")


def _unit(launch: Launch) -> str:
    # Opening a document needs the screen. A desktop that systemd runs says where that is before its target is reached.
    if succeeds(*_SYSTEMCTL, "is-active", _DESKTOP_TARGET):
        target, screen = _DESKTOP_TARGET, {}
    else:
        target = "default.target"
        screen = {name: os.environ[name] for name in ("DISPLAY", "WAYLAND_DISPLAY") if name in os.environ}
    variables = [_for_systemd(f"{name}={value}") for name, value in (launch.environment | screen).items()]
    return _UNIT_TEXT.format(
        # A dollar is special in a command, and not in a variable's value.
        command=" ".join(_for_systemd(word).replace("$", "$$") for word in launch.serve),
        environment="\n".join(f"Environment={variable}" for variable in variables),
        target=target,
    )


def _for_systemd(word: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%")
    return f'"{escaped}"'


def _for_desktop(word: str) -> str:
    # Backslashes are read twice: as part of the file's value, and then as part of the command.
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
