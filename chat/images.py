"""Images that the operator attaches. Each is named after its content, and known to callers by that id alone."""

import hashlib
import re
from pathlib import Path

import filetype
from django.conf import settings

from core.errors import InvalidPayload, WriteFailed
from core.files import write_private

KINDS = ("png", "jpeg", "webp", "gif")


def image_store(*, data: bytes) -> str:
    kind = (filetype.guess_mime(data) or "").removeprefix("image/").replace("apng", "png")
    if kind not in KINDS:
        raise InvalidPayload.for_fields({"body": "Send a PNG, JPEG, WebP or GIF image."})
    image_id = hashlib.sha256(data).hexdigest()[:24]
    try:
        write_private(_folder() / f"{image_id}.{kind}", data)
    except OSError as error:
        raise WriteFailed(f"The image could not be stored ({error.strerror}); fix that, then try again.") from None
    return image_id


def image_path(image_id: str) -> Path | None:
    candidates = (_folder() / f"{image_id}.{kind}" for kind in KINDS)
    return next(filter(Path.is_file, candidates), None) if re.fullmatch("[0-9a-f]{24}", image_id) else None


def _folder() -> Path:
    return settings.STATE_DIR / "uploads"
