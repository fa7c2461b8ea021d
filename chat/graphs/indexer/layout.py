"""Places a picture's nodes. A spring layout finds the shape, and a grid keeps the labels apart."""

import math
from collections.abc import Hashable, Sequence
from typing import TypeVar

import networkx as nx

from chat.graphs.canvas import HEIGHT, WIDTH

COLUMNS, ROWS = 7, 8

Key = TypeVar("Key", bound=Hashable)
Point = tuple[int, int]

# Every other row is shifted by half a cell, so that links do not run through their neighbours.
_CELLS = [
    (round(WIDTH * (column + 0.5 + row % 2 / 2) / COLUMNS), round(HEIGHT * (row + 0.4) / ROWS))
    for row in range(ROWS)
    for column in range(COLUMNS - row % 2)
]


def place(graph: "nx.Graph[Key]", keys: Sequence[Key]) -> dict[Key, Point]:
    """The earlier of `keys` choose their cell first."""
    picture: nx.Graph[Key] = nx.Graph()
    picture.add_nodes_from(keys)
    picture.add_edges_from((one, other) for one in keys for other in keys if graph.has_edge(one, other))
    reach = min(0.45, 0.12 + len(keys) / 50)
    free, placed = list(_CELLS), {}
    for key, (x, y) in nx.spring_layout(picture, seed=1, k=1.5 / math.sqrt(len(keys)), iterations=40).items():
        wanted = (WIDTH * (0.5 + reach * x), HEIGHT * (0.47 + reach * y))
        placed[key] = min(free, key=lambda cell: math.dist(cell, wanted))
        free.remove(placed[key])
    return placed
