"""Reads a `graph.json`, from graphify or another program, into a networkx graph."""

import json
import re
from pathlib import Path
from typing import Any

import networkx as nx

LONGEST_TEXT = 300
# graphify keeps the names of the communities in this file, beside its graph.
NAMES_FILE = ".graphify_labels.json"


class NoGraph(Exception):
    """The message says why."""


def load(path: Path) -> dict[str, Any]:
    data = _folded(_json_in(path, "The file"))
    links = data.pop("edges", None) if "links" not in data else data["links"]
    if not (isinstance(data.get("nodes"), list) and isinstance(links, list)):
        raise NoGraph('The file is no graph: it needs a list of "nodes" and a list of "links".')
    nodes, names = list(filter(None, map(_folded, data["nodes"]))), _community_names(path.with_name(NAMES_FILE))
    for node in nodes:
        if name := names.get(_key(node.get("community"))):
            node["community_name"] = name
    return {**data, "nodes": nodes, "links": [_with_ends(_folded(link)) for link in links]}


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
    graph.graph["dropped_links"] = len(data["links"]) - graph.number_of_edges()
    return graph


def _json_in(path: Path, subject: str) -> Any:
    try:
        return json.loads(path.read_bytes())
    except UnicodeDecodeError:
        raise NoGraph(f"{subject} is not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise NoGraph(f"{subject} is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise NoGraph(f"{subject} is nested too deeply, or holds a number that is too long.") from None


def _community_names(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    subject = f"The {NAMES_FILE} beside it"
    if not isinstance(names := _json_in(path, subject), dict):
        raise NoGraph(f'{subject} must give each community\'s name, as in {{"0": "Bakery"}}.')
    # graphify writes "Community 3" where it has no name, which must not replace a real one.
    return {_key(number): _text(name) for number, name in names.items() if name != f"Community {number}"}


def _with_ends(link: dict[str, Any]) -> dict[str, Any]:
    """Beside `from` and `to`, a lone `source` may tell where the link was found, so the ends are taken as a pair."""
    if not (_key(link.get("source")) and _key(link.get("target"))) and {"from", "to"} <= link.keys():
        return {**link, "source": link["from"], "target": link["to"]}
    return link


def _folded(value: Any) -> dict[str, Any]:
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _key(value: Any) -> str:
    if isinstance(value, float):
        value = int(value) if value.is_integer() else str(value)
    return str(value).strip().encode(errors="replace").decode() if isinstance(value, str | int) else ""


def _text(value: Any) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", _key(value)).strip()[:LONGEST_TEXT]
