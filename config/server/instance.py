"""The one server that owns a state folder, and how other commands find it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from config.gate.credentials import OPERATOR_TOKEN
from core.files import write_private
from core.tokens import agent_token_issue

DEFAULT_PORT = 8081
PUBLISHED_FILES = ("port", "token", "agent-token")


class NotRunning(CommandError):
    pass


@dataclass(frozen=True)
class RunningServer:
    port: int
    token: str

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def claim_state_folder() -> Iterator[None]:
    try:
        settings.STATE_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        settings.STATE_DIR.chmod(0o700)
        # The wait outlasts another command's glance at the lock.
        held = _lock().acquire(timeout=0.5)
    except Timeout:
        raise CommandError(
            "Another Mission Control server is already running on this state folder. "
            "Stop it, or set MISSION_CONTROL_HOME to another folder."
        ) from None
    except OSError as error:
        raise CommandError(f"Cannot use the state folder ({error.strerror}). Check MISSION_CONTROL_HOME.") from None
    with held:
        _withdraw()
        try:
            yield
        finally:
            _withdraw()


def publish(port: int) -> None:
    values = (str(port), OPERATOR_TOKEN, agent_token_issue(expires_at=None))
    for name, value in zip(PUBLISHED_FILES, values, strict=True):
        write_private(settings.STATE_DIR / name, value.encode(), sync=False)


def running_server(*, as_agent: bool = False) -> RunningServer:
    try:
        port, token = (
            (settings.STATE_DIR / name).read_text() for name in ("port", "agent-token" if as_agent else "token")
        )
        # A killed server leaves its files behind, but not its lock.
        with _lock().acquire(timeout=0):
            pass
    except Timeout:
        return RunningServer(int(port), token)
    except FileNotFoundError:
        pass
    raise NotRunning("Mission Control is not running. Start it with `mission-control serve`.")


def _lock() -> FileLock:
    return FileLock(settings.STATE_DIR / "server.lock")


def _withdraw() -> None:
    for name in PUBLISHED_FILES:
        (settings.STATE_DIR / name).unlink(missing_ok=True)
