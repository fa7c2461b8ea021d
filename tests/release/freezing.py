"""What a server stored, as text files that name no machine, and the way back."""

import hashlib
import os
import sqlite3
from base64 import b64decode, encodebytes
from contextlib import closing

# A run outside git tells a changed file by its size and time, and a checkout keeps no times.
FILE_TIME = 1_780_000_000
EMPTY_FOLDERS = "empty-folders.txt"
KEPT = ("state", "work", "home/.hermes", "home/.claude")
# The rig writes its own config.yaml, and a database's dump includes what its side files hold.
LEFT_OUT = ("config.yaml", "*.lock", "*-wal", "*-shm")
# The folders in which the scenario's runs work.
WORKED_IN = ("accepted", "review", "paused-git", "paused-plain", "piloted")


def _digest(path, length=10):
    return hashlib.sha256(bytes(path)).hexdigest()[:length]


def _placeholders(server):
    """The digests are worked out as the release did, so a later one that names things otherwise finds nothing."""
    return {
        "@ROOT@": str(server.folder),
        "@VENV_BIN@": str(server.program.parent),
        "@HERMES_HOME_DIGEST@": _digest(server.file.parent.resolve()),
        "@STATE_DIGEST@": _digest(server.state),
        **{f"@SNAPSHOTS_OF_{name}@": _digest(server.folder / "work" / name, 16) for name in WORKED_IN},
        # Git would neither store a folder called .git nor leave one alone.
        "@DOT_GIT@": ".git",
    }


def with_placeholders(text, server):
    for placeholder, value in _placeholders(server).items():
        text = text.replace(value, placeholder)
    return text


def filled_in(text, server):
    for placeholder, value in _placeholders(server).items():
        text = text.replace(placeholder, value)
    return text


def freeze(server, target):
    empty = []
    for path in sorted(path for kept in KEPT for path in (server.folder / kept).rglob("*")):
        name = with_placeholders(str(path.relative_to(server.folder)), server)
        if path.is_dir():
            empty += [] if any(path.iterdir()) else [name]
        elif not any(map(path.match, LEFT_OUT)):
            suffix, text = _as_text(path)
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / f"{name}{suffix}").write_bytes(with_placeholders(text, server).encode())
    (target / EMPTY_FOLDERS).write_text("".join(f"{name}\n" for name in empty))


def _as_text(path):
    data = path.read_bytes()
    if data.startswith(b"SQLite format 3"):
        with closing(sqlite3.connect(path)) as database:
            return ".sql", "".join(f"{statement}\n" for statement in database.iterdump())
    return (".base64", encodebytes(data).decode()) if b"\0" in data or _is_no_text(data) else ("", data.decode())


def _is_no_text(data):
    return data.decode(errors="replace").encode() != data


def thaw(source, server):
    server.state.mkdir(mode=0o700)
    for name in (source / EMPTY_FOLDERS).read_text().splitlines():
        (server.folder / filled_in(name, server)).mkdir(parents=True, exist_ok=True)
    for frozen in source.glob("*/**/*"):
        if frozen.is_file():
            path = server.folder / filled_in(str(frozen.relative_to(source)), server)
            path.parent.mkdir(parents=True, exist_ok=True)
            written = _write(path, filled_in(frozen.read_bytes().decode(), server))
            os.utime(written, (FILE_TIME, FILE_TIME))


def _write(path, text):
    if path.suffix == ".sql":
        with closing(sqlite3.connect(path.with_suffix(""))) as database:
            database.executescript(text)
    elif path.suffix == ".base64":
        path.with_suffix("").write_bytes(b64decode(text))
    else:
        path.write_bytes(text.encode())
        return path
    return path.with_suffix("")
