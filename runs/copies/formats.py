"""Compressing is most of what a snapshot costs, and gains nothing for a photo, a film or an archive."""

_COMPRESSED = (
    *(".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".heic", ".heif", ".jxl", ".psd"),
    *(".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".raf", ".rw2"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".flac"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar", ".jar", ".whl", ".apk", ".dmg"),
    *(".pdf", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub", ".woff", ".woff2"),
    *(".parquet", ".npz", ".safetensors", ".gguf", ".onnx"),
)


def is_compressed_already(path: str) -> bool:
    return path.lower().endswith(_COMPRESSED)
