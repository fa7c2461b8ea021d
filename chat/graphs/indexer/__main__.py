"""Turns a `graph.json` into our copy of it and an index, with every picture laid out.

It runs as a process of its own, so that the server never holds a whole graph, nor imports networkx.
"""

import json
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import networkx as nx

from chat.graphs.canvas import PER_PICTURE
from chat.graphs.indexer.layout import Key, Point, place
from chat.graphs.indexer.reading import NoGraph, as_graph, load

SCHEMA = """
    CREATE TABLE communities (id INTEGER PRIMARY KEY, label, size, x, y);
    CREATE TABLE bridges (source, target, size, PRIMARY KEY (source, target));
    CREATE TABLE nodes (id TEXT PRIMARY KEY, label, folded, file, location, community, place, degree, is_file, x, y);
    CREATE TABLE links (source, target, relation, confidence);
    CREATE TABLE dropped (links);
    CREATE INDEX nodes_by_community ON nodes (community, place);
    CREATE INDEX links_by_source ON links (source);
    CREATE INDEX links_by_target ON links (target);
"""


def write_index(graph: "nx.MultiDiGraph[str]", database: sqlite3.Connection) -> None:
    plain = nx.Graph(graph.edges())
    plain.add_nodes_from(graph)
    communities = _communities(graph, plain)
    community_of = {node: number for number, members in enumerate(communities) for node in members}
    ends = (sorted((community_of[source], community_of[target])) for source, target in graph.edges())
    bridges = Counter((one, other) for one, other in ends if one != other)
    database.executescript(SCHEMA)
    for number, point in _paged(nx.Graph(list(bridges)), range(len(communities))).items():
        members = communities[number]
        name = graph.nodes[members[0]]["group_name"] or graph.nodes[members[0]]["label"]
        database.execute("INSERT INTO communities VALUES (?, ?, ?, ?, ?)", (number, name, len(members), *point))
        for position, (node, spot) in enumerate(_paged(plain, members).items()):
            label, file, location = (graph.nodes[node][field] for field in ("label", "file", "location"))
            about = (node, label, f"{label} {file}".casefold(), file, location)
            rank = (number, position, graph.degree(node), file.endswith(label))
            database.execute(f"INSERT INTO nodes VALUES ({', '.join('?' * 11)})", (*about, *rank, *spot))
    database.executemany("INSERT INTO bridges VALUES (?, ?, ?)", ((*pair, size) for pair, size in bridges.items()))
    links = ((source, target, data["relation"], data["confidence"]) for source, target, data in graph.edges(data=True))
    database.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", links)
    database.execute("INSERT INTO dropped VALUES (?)", (graph.graph["dropped_links"],))


def _communities(graph: "nx.MultiDiGraph[str]", plain: "nx.Graph[str]") -> list[list[str]]:
    """The largest first, each with its best-connected node first."""
    given = defaultdict(set)
    for node, data in graph.nodes(data=True):
        given[data["group"]].add(node)
    groups = nx.community.louvain_communities(plain, seed=1) if list(given) == [""] else given.values()
    ordered = [sorted(group, key=lambda node: (-graph.degree(node), node)) for group in groups]
    return sorted(ordered, key=lambda members: (-len(members), members[0]))


def _paged(graph: "nx.Graph[Key]", keys: Sequence[Key]) -> dict[Key, Point]:
    pages = (place(graph, keys[start : start + PER_PICTURE]) for start in range(0, len(keys), PER_PICTURE))
    return {key: point for page in pages for key, point in page.items()}


def main(source: Path, copy: Path, index: Path) -> None:
    data = load(source)
    graph = as_graph(data)
    # graphify reads this copy, and takes only plain UTF-8.
    copy.write_text(json.dumps(data, separators=(",", ":")))
    with closing(sqlite3.connect(index)) as database, database:
        write_index(graph, database)


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except (NoGraph, OSError, sqlite3.Error) as cause:
        sys.exit(str(cause))
