"""What installing asks of an operating system."""

import shlex
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from django.core.management import CommandError

from config.installing.launch import Launch

PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class File:
    purpose: str
    content: bytes
    mode: int = 0o644


class System(ABC):
    @property
    @abstractmethod
    def service_file(self) -> Path: ...

    @property
    @abstractmethod
    def paths(self) -> list[Path]:
        """Every file that installing writes."""

    @property
    @abstractmethod
    def where_errors_go(self) -> str:
        """A sentence for the operator."""

    @abstractmethod
    def check(self) -> None:
        """Refuse if the service manager cannot be used. It changes nothing."""

    @abstractmethod
    def files(self, launch: Launch) -> dict[Path, File]: ...

    @abstractmethod
    def register(self) -> None:
        """Have the service, whose file is written, start at each login."""

    @abstractmethod
    def start(self) -> None:
        """It does nothing to a service that is running."""

    @abstractmethod
    def withdraw(self) -> None:
        """Stop the service, and have it start no more. Its file is still there."""

    @abstractmethod
    def tidy(self) -> None:
        """Clear up after the files have been removed."""

    def is_installed(self) -> bool:
        return self.service_file.exists()


def run(*argv: str) -> None:
    if problem := problem_with(*argv):
        raise CommandError(f"`{shlex.join(argv)}` failed: {problem}")


def succeeds(*argv: str) -> bool:
    return problem_with(*argv) is None


def problem_with(*argv: str) -> str | None:
    try:
        ran = subprocess.run(argv, capture_output=True, text=True, errors="replace", timeout=PATIENCE_SECONDS)
    except OSError as error:
        return f"{argv[0]} cannot be run ({error.strerror})"
    except subprocess.TimeoutExpired:
        return "it did not answer"
    return (ran.stderr.strip() or f"it exited with {ran.returncode}") if ran.returncode else None
