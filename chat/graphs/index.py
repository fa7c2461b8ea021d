"""Reads a project's index. Every query is bounded, however large the graph."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from typing import Any

from chat.graphs.canvas import PER_PICTURE
from chat.models import Project
from core.errors import WrongState

Row = dict[str, Any]

_NEIGHBOURS = """
    SELECT nodes.*, relation, confidence, outgoing FROM (
        SELECT target AS other, relation, confidence, 1 AS outgoing FROM links WHERE source = :id
        UNION ALL SELECT source, relation, confidence, 0 FROM links WHERE target = :id
    ) JOIN nodes ON nodes.id = other ORDER BY degree DESC, id, relation LIMIT :limit OFFSET :offset
"""


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.row_factory = sqlite3.Row

    def counts(self) -> Row:
        return self._rows(
            """SELECT (SELECT count(*) FROM nodes) AS node_count,
                (SELECT count(*) FROM communities) AS community_count,
                count(*) AS edge_count, coalesce(sum(confidence = 'extracted'), 0) AS extracted_count FROM links"""
        )[0]

    def dropped_link_count(self) -> int:
        """Ask this only of a new index: the demo's, and one from an earlier release, lack the table."""
        return int(self._rows("SELECT links FROM dropped")[0]["links"])

    def communities(self, page: int = 0) -> list[Row]:
        return self._rows("SELECT * FROM communities WHERE id BETWEEN :first AND :last ORDER BY id", **_span(page))

    def bridges(self, page: int) -> list[Row]:
        between = "source BETWEEN :first AND :last AND target BETWEEN :first AND :last"
        return self._rows(f"SELECT * FROM bridges WHERE {between} ORDER BY size DESC LIMIT 80", **_span(page))

    def community(self, number: int) -> Row | None:
        return next(iter(self._rows("SELECT * FROM communities WHERE id = :id", id=number)), None)

    def members(self, community: int, page: int = 0) -> list[Row]:
        shown = "community = :community AND place BETWEEN :first AND :last"
        return self._rows(f"SELECT * FROM nodes WHERE {shown} ORDER BY place", community=community, **_span(page))

    def links_among(self, community: int, page: int) -> list[Row]:
        return self._rows(
            """WITH shown AS (SELECT id FROM nodes WHERE community = :community AND place BETWEEN :first AND :last)
            SELECT source, target, min(confidence NOT IN ('extracted', '')) AS is_inferred FROM links
            WHERE source IN shown AND target IN shown GROUP BY source, target""",
            community=community,
            **_span(page),
        )

    def node(self, node_id: str) -> Row | None:
        return next(iter(self._rows("SELECT * FROM nodes WHERE id = :id", id=node_id)), None)

    def neighbours(self, node_id: str, *, limit: int, offset: int) -> list[Row]:
        return self._rows(_NEIGHBOURS, id=node_id, limit=limit, offset=offset)

    def hubs(self, limit: int) -> list[Row]:
        """Files, and outside names with no source, come last: their many links say nothing about them."""
        order = "is_file OR file = '', degree DESC, id"
        return self._rows(f"SELECT * FROM nodes ORDER BY {order} LIMIT :limit", limit=limit)

    def search(self, text: str, limit: int) -> list[Row]:
        """In labels and file names. A label that is it, or starts with it, comes first."""
        order = "lower(label) = :text DESC, instr(folded, :text) = 1 DESC, degree DESC, id"
        found = f"SELECT * FROM nodes WHERE instr(folded, :text) ORDER BY {order} LIMIT :limit"
        return self._rows(found, text=text.casefold(), limit=limit)

    def _rows(self, statement: str, **parameters: object) -> list[Row]:
        return [dict(row) for row in self._database.execute(statement, parameters)]


@contextmanager
def index_of(project: Project) -> Iterator[Index]:
    try:
        address = ":memory:" if project.is_demo else f"{project.index_file.as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as database:
            if project.is_demo:
                database.executescript(files(__package__).joinpath("demo.sql").read_text())
            yield Index(database)
    except sqlite3.Error:
        raise WrongState("Our copy of this graph cannot be read; rebuild the project.") from None


def _span(page: int) -> dict[str, int]:
    return {"first": page * PER_PICTURE, "last": (page + 1) * PER_PICTURE - 1}
