"""All that writes a persona's file."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.text import slugify

from agents.personas import document
from agents.personas.library import LARGEST_FILE, folder, library, paths, starter_file
from agents.personas.persona import Persona
from core import live
from core.errors import Conflict, InvalidPayload, WriteFailed
from core.files import staged, write_private

LONGEST_ID = 60

_lock = threading.Lock()


def persona_save(*, persona_id: str = "", version: str = "", **fields: Any) -> Persona:
    """Without an id it makes a new one. With a `version`, it refuses if the file has changed since that was read."""
    with _writing():
        if not persona_id:
            return _create(b"", fields, id_from=fields["name"])
        found = library().get(persona_id)
        if version not in ("", found.persona.version):
            raise Conflict("This persona's file has changed since you opened it. Save again to put your text in.")
        # A link, as a manager of dotfiles makes, must stay one.
        target = found.path.resolve()
        with staged(target, _within_limit(document.with_fields(found.data, fields))) as temporary:
            shutil.copymode(target, temporary)
            temporary.replace(target)
        return library().get(persona_id).persona


def persona_copy(*, persona_id: str) -> Persona:
    with _writing():
        found = library().get(persona_id)
        return _create(found.data, {"name": f"{found.persona} (copy)"}, id_from=f"{found.persona.id}-copy")


def starter_add(*, starter_id: str) -> Persona:
    with _writing():
        return _create(starter_file(starter_id), {}, id_from=starter_id)


def persona_delete(*, persona_id: str) -> None:
    """Its text is kept in the state folder, in case that was a mistake."""
    with _writing():
        found = library().get(persona_id)
        kept_as = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{found.path.stem[:LONGEST_ID]}.yaml"
        write_private(settings.STATE_DIR / "deleted-personas" / kept_as, found.data)
        found.path.unlink()


@contextmanager
def _writing() -> Iterator[None]:
    with _lock:
        try:
            yield
        except OSError as error:
            raise WriteFailed(f"The persona could not be written ({error.strerror}); check its folder.") from None
    live.changes.ring()


def _create(data: bytes, fields: dict[str, Any], *, id_from: str) -> Persona:
    stem, taken = slugify(id_from)[:LONGEST_ID] or "persona", {path.stem.casefold() for path in paths()}
    persona_id = next(one for n in count(1) if (one := stem if n == 1 else f"{stem}-{n}") not in taken)
    written = document.with_fields(document.with_id(data, persona_id), fields)
    write_private(folder() / f"{persona_id}.yaml", _within_limit(written))
    return library().get(persona_id).persona


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        raise InvalidPayload.for_fields({"behavior.system_prompt": "Shorten this: the file would be too large."})
    return data
