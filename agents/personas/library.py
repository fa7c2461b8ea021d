"""The personas' folder, which Hermes's profiles and other dashboards share."""

import hashlib
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from django.conf import settings

from agents.personas.document import Unreadable, persona_in
from agents.personas.persona import Persona
from core.caller import Caller
from core.errors import NotFound
from core.redaction import show_controls

LARGEST_FILE = 128 * 1024
SUFFIXES = (".yaml", ".yml")
STARTERS = ("researcher", "editor", "reviewer")


@dataclass(frozen=True)
class Stored:
    path: Path
    data: bytes
    persona: Persona


@dataclass
class Library:
    # By the id in lower case.
    stored: dict[str, Stored] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @property
    def personas(self) -> list[Persona]:
        return sorted((one.persona for one in self.stored.values()), key=lambda persona: str(persona).casefold())

    def get(self, persona_id: str) -> Stored:
        """An id is looked up, and never made into a path."""
        if found := self.stored.get(persona_id.casefold()):
            return found
        raise NotFound("There is no such persona, or its file cannot be read; look under Personas.")


def folder() -> Path:
    return settings.HERMES_HOME / "pantheon" / "personas"


def paths() -> list[Path]:
    """Those of files that cannot be read too."""
    return sorted(path for path in folder().glob("[!.]*") if path.suffix.lower() in SUFFIXES)


def library() -> Library:
    found = Library()
    for path in paths():
        try:
            if twin := found.stored.get(path.stem.casefold()):
                raise Unreadable(f"has the same id as {twin.path.name}")
            found.stored[path.stem.casefold()] = _read(path)
        except Unreadable as problem:
            found.warnings.append(show_controls(f"{path.name} {problem}, so it is left alone."))
    return found


def library_for(caller: Caller) -> Library:
    return library() if caller.sees_private else Library()


def starter_file(starter_id: str) -> bytes:
    return files(__package__).joinpath("starters", f"{starter_id}.yaml").read_bytes()


def starters() -> list[Persona]:
    return [persona_in(starter_file(one), persona_id=one) for one in STARTERS]


def _read(path: Path) -> Stored:
    if not path.stem.isprintable():
        raise Unreadable("has a name that cannot be shown")
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise Unreadable(f"is not a file of at most {LARGEST_FILE // 1024} KB")
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from None
    return Stored(path, data, persona_in(data, persona_id=path.stem, version=hashlib.sha256(data).hexdigest()[:16]))
