"""A LaunchAgent, and a small app in the operator's Applications folder."""

import os
import plistlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from PIL import Image, ImageDraw

from config.installing.base import File, System, problem_with, run, succeeds
from config.installing.launch import Launch
from config.installing.waiting import comes_true

LABEL = "mission-control"

_APP_INFO = {
    "CFBundleName": "Mission Control",
    "CFBundleIdentifier": "local.mission-control",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": "mission-control",
    "CFBundleIconFile": "icon.icns",
    # It only opens the browser, so it takes no place in the Dock.
    "LSUIElement": True,
    # A script names no processor, so macOS would otherwise ask for Rosetta.
    "LSArchitecturePriority": ["arm64", "x86_64"],
}


class MacOS(System):
    @property
    def service_file(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{LABEL}.plist"

    @property
    def _app(self) -> Path:
        return Path.home() / "Applications/Mission Control.app"

    @property
    def _log(self) -> Path:
        return settings.STATE_DIR / "errors.log"

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    @property
    def _service(self) -> str:
        return f"{self._domain}/{LABEL}"

    @property
    def paths(self) -> list[Path]:
        parts = ("Info.plist", "MacOS/mission-control", "Resources/icon.icns")
        return [self.service_file, *(self._app / "Contents" / part for part in parts)]

    @property
    def where_errors_go(self) -> str:
        return f"Its errors are in {self._log}."

    def check(self) -> None:
        if problem := problem_with("launchctl", "print", self._domain):
            raise CommandError(f"Log in at this Mac's screen first, and use no sudo. Nothing was written: {problem}")

    def files(self, launch: Launch) -> dict[Path, File]:
        agent = {
            "Label": LABEL,
            "ProgramArguments": launch.serve,
            "EnvironmentVariables": launch.environment,
            "WorkingDirectory": str(Path.home()),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            # Otherwise macOS would slow it down, and its agents with it.
            "ProcessType": "Interactive",
            # The unlock link, which the server prints, holds the token.
            "StandardOutPath": os.devnull,
            "StandardErrorPath": str(self._log),
        }
        service_file, info, script, icon = self.paths
        return {
            service_file: File("starts it at login", plistlib.dumps(agent), mode=0o600),
            info: File("puts it among your applications", plistlib.dumps(_APP_INFO)),
            script: File("opens it in your browser", f"#!/bin/sh\n{launch.open_script}\n".encode(), mode=0o755),
            icon: File("its icon", _icon()),
        }

    def register(self) -> None:
        # launchd reads the folder at each login, but remembers a service that was once switched off.
        run("launchctl", "enable", self._service)

    def start(self) -> None:
        if self._is_loaded():
            run("launchctl", "kickstart", self._service)
        else:
            run("launchctl", "bootstrap", self._domain, str(self.service_file))

    def withdraw(self) -> None:
        # bootout can return, even with an error, while the server is still stopping.
        problem = problem_with("launchctl", "bootout", self._service)
        if not comes_true(lambda: not self._is_loaded()):
            raise CommandError(f"launchd did not stop Mission Control: {problem or 'it is still running'}")

    def tidy(self) -> None:
        for part in ("Contents/MacOS", "Contents/Resources", "Contents", ""):
            with suppress(OSError):
                (self._app / part).rmdir()

    def _is_loaded(self) -> bool:
        return succeeds("launchctl", "print", self._service)


def _icon() -> bytes:
    """The pages' icon, in the only format that an app can have."""
    image = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((100, 100, 924, 924), radius=190, fill="#0a6b66")
    draw.circle((512, 512), 250, outline="white", width=64)
    draw.circle((512, 512), 77, fill="white")
    file = BytesIO()
    image.save(file, "ICNS")
    return file.getvalue()
