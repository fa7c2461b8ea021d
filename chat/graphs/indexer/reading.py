"""Reads a `graph.json`, from graphify or another program, into a networkx graph."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import networkx as nx

LONGEST_TEXT = 300


class NoGraph(Exception):
    """The message says why."""


def load(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(path.read_bytes())
    except UnicodeDecodeError:
        raise NoGraph("The file is not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise NoGraph(f"The file is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise NoGraph("The file is nested too deeply, or holds a number that is too long.") from None
    data = _folded(data)
    links = data.pop("edges", None) if "links" not in data else data["links"]
    if not (isinstance(data.get("nodes"), list) and isinstance(links, list)):
        raise NoGraph('The file is no graph: it needs a list of "nodes" and a list of "links".')
    return {**data, "nodes": list(_objects(data["nodes"])), "links": list(_objects(links))}


def as_graph(data: dict[str, Any]) -> "nx.MultiDiGraph[str]":
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for node in data["nodes"]:
        if (node_id := _key(node.get("id"))) and node_id not in graph:
            graph.add_node(
                node_id,
                label=_text(node.get("label")) or _text(node_id),
                file=_text(node.get("source_file")),
                location=_text(node.get("source_location")),
                group=_key(node.get("community")),
                group_name=_text(node.get("community_name")),
            )
    if not graph:
        raise NoGraph("The graph has no nodes.")
    for link in data["links"]:
        if (source := _key(link.get("source"))) in graph and (target := _key(link.get("target"))) in graph:
            confidence = _text(link.get("confidence")).lower()
            graph.add_edge(source, target, relation=_text(link.get("relation")), confidence=confidence)
    return graph


def _folded(value: Any) -> dict[str, Any]:
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _objects(items: list[Any]) -> Iterator[dict[str, Any]]:
    return filter(None, map(_folded, items))


def _key(value: Any) -> str:
    if isinstance(value, float):
        value = int(value) if value.is_integer() else str(value)
    return str(value).strip().encode(errors="replace").decode() if isinstance(value, str | int) else ""


def _text(value: Any) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", _key(value)).strip()[:LONGEST_TEXT]
