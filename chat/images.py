"""Images that the operator attaches. Each is named after its content, and known to callers by that id alone.

A draft lives only in its browser tab. So each upload leaves a mark beside its image until a message has carried it,
and an image with a mark is not removed.
"""

import hashlib
import re
import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import filetype
from django.conf import settings
from django.utils import timezone

from chat.models import Turn
from core.errors import InvalidPayload, WriteFailed
from core.files import write_private

KINDS = ("png", "jpeg", "webp", "gif")
UNSENT_HELD_FOR = timedelta(days=30)

# An upload must not come between finding an image unused and removing it.
_changing = threading.Lock()


def image_store(*, data: bytes) -> str:
    kind = (filetype.guess_mime(data) or "").removeprefix("image/").replace("apng", "png")
    if kind not in KINDS:
        raise InvalidPayload.for_fields({"body": "Send a PNG, JPEG, WebP or GIF image."})
    image_id = hashlib.sha256(data).hexdigest()[:24]
    try:
        with _changing:
            write_private(_folder() / f"{image_id}.{kind}", data)
            (_folder() / f"{image_id}.{secrets.token_hex(4)}.unsent").touch(mode=0o600)
    except OSError as error:
        raise WriteFailed(f"The image could not be stored ({error.strerror}); fix that, then try again.") from None
    return image_id


def image_path(image_id: str) -> Path | None:
    candidates = (_folder() / f"{image_id}.{kind}" for kind in KINDS)
    return next(filter(Path.is_file, candidates), None) if re.fullmatch("[0-9a-f]{24}", image_id) else None


def images_note_sent(*, image_ids: Iterable[str]) -> None:
    """Call it once the turn that carries them is stored."""
    with _changing, suppress(OSError):
        for image_id in image_ids:
            if mark := next(_folder().glob(f"{image_id}.*.unsent"), None):
                mark.unlink()


def images_remove_unused(*, image_ids: Iterable[str]) -> None:
    """Remove these images, and those of drafts that were given up long ago, unless a turn or a draft has them."""
    with _changing:
        unused, held = set(image_ids), set()
        for mark in _folder().glob("*.unsent"):
            image_id = mark.name.partition(".")[0]
            if mark.stat().st_mtime > (timezone.now() - UNSENT_HELD_FOR).timestamp():
                held.add(image_id)
            else:
                unused.add(image_id)
                mark.unlink()
        if unused:
            # A turn is stored before its agent starts, so this covers the ones that are under way.
            held.update(*Turn.objects.exclude(images=[]).values_list("images", flat=True))
        for path in filter(None, map(image_path, unused - held)):
            path.unlink(missing_ok=True)


def _folder() -> Path:
    return settings.STATE_DIR / "uploads"
