"""The pictures inside a file. Each is drawn anew, so that a browser never gets the file's own bytes."""

import hashlib
from contextlib import suppress
from io import BytesIO

from previews.reading.model import Block, Style

LARGEST = (1200, 1200)
MOST_DRAWN = 200
# Pillow would hand some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")


class Pictures:
    def __init__(self) -> None:
        self.drawn: dict[str, bytes] = {}

    def block_for(self, content: bytes, description: str = "") -> Block:
        name = hashlib.sha256(content).hexdigest()[:16]
        if name not in self.drawn and len(self.drawn) < MOST_DRAWN:
            self._draw(name, content)
        return Block(Style.PICTURE, description, picture=name)

    def _draw(self, name: str, content: bytes) -> None:
        from PIL import Image

        with suppress(OSError, ValueError, Image.DecompressionBombError):
            image = Image.open(BytesIO(content), formats=_FORMATS)
            image.thumbnail(LARGEST)
            image.convert("RGBA").save(webp := BytesIO(), "WEBP", quality=80, method=0)
            self.drawn[name] = webp.getvalue()
