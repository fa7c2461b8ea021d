"""Reads `state.db`, Hermes's private record. Its tables can change with any version, and it is never written."""

import json
import logging
import sqlite3
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any

from agents.hermes import home

Row = dict[str, Any]

logger = logging.getLogger(__name__)


def rows(statement: str, **parameters: object) -> Generator[Row]:
    """Rows by column name, as they are found. A database that cannot be read has none, and is logged."""
    path = home.folder() / "state.db"
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda data: data.decode(errors="replace")
            database.create_function("folded", 1, _folded, deterministic=True)
            yield from map(dict, database.execute(statement, parameters))
    except sqlite3.Error as error:
        logger.warning("Hermes's state.db could not be read: %s. `mission-control doctor` says what is lost.", error)


def _folded(text: bytes | None) -> str:
    """SQLite's own `lower` knows only ASCII. This takes bytes, since a text that is not UTF-8 would fail the query."""
    return (text or b"").decode(errors="replace").casefold()


def query(statement: str, **parameters: object) -> list[Row]:
    return list(rows(statement, **parameters))


def lacks(table: str, *columns: str) -> bool:
    """Whether Hermes has set up its database, and this table or one of these columns is not in it."""
    path = home.folder() / "state.db"
    if not path.exists() or not path.stat().st_size:
        return False
    return not {row["name"] for row in query("SELECT name FROM pragma_table_info(:name)", name=table)} >= set(columns)


def parts_of(content: str | None) -> list[Row]:
    """A message is stored as text, or as a JSON list of text and image parts. Plain text has no parts."""
    with suppress(ValueError):
        parts = json.loads((content or "").removeprefix("\x00json:"))
        if isinstance(parts, list) and all(isinstance(part, dict) and "type" in part for part in parts):
            return parts
    return []
