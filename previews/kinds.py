"""How a file is shown, which its name alone decides."""

from enum import StrEnum
from pathlib import PurePosixPath


class Kind(StrEnum):
    MARKDOWN = "markdown"
    TABLE = "table"
    HTML = "html"
    PDF = "pdf"
    WORD = "word"
    EXCEL = "excel"
    SLIDES = "slides"
    IMAGE = "image"
    AUDIO = "audio"
    VIDEO = "video"
    # This is shown as text if its content is text.
    OTHER = "other"


# These are the only types that a file's own bytes are sent under. `mimetypes` would differ from machine to machine.
_MEDIA_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".ico": "image/x-icon",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".aac": "audio/aac",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".oga": "audio/ogg",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".m4v": "video/mp4",
    ".mov": "video/quicktime",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
}
_KINDS = {
    ".md": Kind.MARKDOWN,
    ".markdown": Kind.MARKDOWN,
    ".csv": Kind.TABLE,
    ".tsv": Kind.TABLE,
    ".htm": Kind.HTML,
    ".html": Kind.HTML,
    ".pdf": Kind.PDF,
    ".docx": Kind.WORD,
    ".xlsx": Kind.EXCEL,
    ".pptx": Kind.SLIDES,
    **{suffix: Kind(media_type.partition("/")[0]) for suffix, media_type in _MEDIA_TYPES.items()},
}
# These are documents too, though only plain text among them has a preview.
_OTHER_DOCUMENTS = {".txt", ".doc", ".epub", ".odp", ".ods", ".odt", ".ppt", ".rtf", ".xls"}
OFFICE = (Kind.WORD, Kind.EXCEL, Kind.SLIDES)
BYTES = "application/octet-stream"


def suffix_of(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def kind_of(path: str) -> Kind:
    return _KINDS.get(suffix_of(path), Kind.OTHER)


def media_type_of(path: str) -> str:
    return _MEDIA_TYPES.get(suffix_of(path), BYTES)


def is_document(path: str) -> bool:
    """Whether this is something to read, look at or listen to, as opposed to code."""
    return kind_of(path) is not Kind.OTHER or suffix_of(path) in _OTHER_DOCUMENTS


def is_prose_or_table(path: str) -> bool:
    """Whether it is text whose changes are better read by word or by cell than by line."""
    return kind_of(path) in (Kind.MARKDOWN, Kind.TABLE) or suffix_of(path) == ".txt"
