"""Installing, starting and uninstalling, on whichever system this is."""

import hashlib
import platform
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from config.installing.base import File, System
from config.installing.linux import Linux
from config.installing.macos import MacOS
from config.installing.waiting import comes_true
from config.server.instance import NotRunning, RunningServer, running_server
from core.files import staged, write_private


def this_system() -> System:
    return MacOS() if platform.system() == "Darwin" else Linux()


def server_if_running() -> RunningServer | None:
    try:
        return running_server()
    except NotRunning:
        return None


def not_running() -> CommandError:
    """The error for a command that needs the server, with the way to start it on this computer."""
    command = settings.COMMAND
    if this_system().is_installed():
        return CommandError(f"Mission Control is not running. Start it with `{command} open`.")
    return CommandError(
        f"Mission Control is not running. `{command} install` starts it, now and at each login.\n"
        f"To start it just once, run `HERMES_DASHBOARD_ADMIN=1 {command} serve` in another terminal."
    )


def check_port(port: int) -> None:
    if not 1024 <= port <= 65535:
        raise CommandError("Choose a port from 1024 to 65535.")
    if (server := server_if_running()) and server.port == port:
        return
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise CommandError(f"Another program uses port {port}. Choose another with --port.") from None


def backup_for(system: System, files: dict[Path, File]) -> Path | None:
    """Where the present service file will be kept, if it differs. The operator may have written it, or added to it."""
    if not system.is_installed():
        return None
    with _explaining_faults():
        present = system.service_file.read_bytes()
    if present == files[system.service_file].content:
        return None
    name = f"{hashlib.sha256(present).hexdigest()[:8]}-{system.service_file.name}"
    return settings.STATE_DIR / "replaced-services" / name


def install(system: System, files: dict[Path, File]) -> None:
    """The service is stopped afterwards."""
    with _explaining_faults():
        settings.STATE_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if backup := backup_for(system, files):
            write_private(backup, system.service_file.read_bytes())
        # A folder that cannot be made is found before a running service is stopped.
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        if system.is_installed():
            system.withdraw()
        for path, file in files.items():
            with staged(path, file.content) as temporary:
                temporary.chmod(file.mode)
                temporary.replace(path)
    system.register()


def start(system: System) -> RunningServer:
    system.start()
    if not comes_true(server_if_running):
        raise CommandError(f"Mission Control did not start. {system.where_errors_go}")
    return running_server()


def uninstall(system: System) -> None:
    system.withdraw()
    with _explaining_faults():
        for path in system.paths:
            path.unlink(missing_ok=True)
    system.tidy()


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = error.filename2 or error.filename or "the disk"
        raise CommandError(f"Cannot use {place} ({error.strerror}). Put that right, and run this again.") from None
