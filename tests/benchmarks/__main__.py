"""`make bench`: prints each figure beside its baseline from the same run. `ARGS=board` runs one group."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import (
    autopilot,
    board,
    chat,
    confinement,
    copies,
    documents,
    examining,
    graph,
    long_turn,
    server,
    store,
    tasks,
    today,
)

GROUPS = {
    "server": server,
    "store": store,
    "board": board,
    "today": today,
    "chat": chat,
    "long-turn": long_turn,
    "copies": copies,
    "documents": documents,
    "confinement": confinement,
    "autopilot": autopilot,
    "examining": examining,
    "tasks": tasks,
    "graph": graph,
}

print("| Figure | Measured | Baseline | Target | Met |\n|---|---|---|---|---|")
for name in sys.argv[1:] or GROUPS:
    with tempfile.TemporaryDirectory() as folder:
        for row in GROUPS[name].measure(Path(folder)):
            print(row, flush=True)
