import json
import shutil

from tests.support.instance import SAMPLES
from tests.support.server import wait_until


def workshop_in(folder):
    """A small folder of code."""
    return shutil.copytree(SAMPLES / "workshop", folder / "workshop")


def graph_file_in(folder, labels=("Heron", "Otter", "Vole"), name="graph.json"):
    """A graph in which the first node calls each of the others."""
    nodes = [
        {"id": f"n{n}", "label": label, "community": 0, "source_file": "canal.py"} for n, label in enumerate(labels)
    ]
    links = [
        {"source": "n0", "target": one["id"], "relation": "calls", "confidence": "EXTRACTED"} for one in nodes[1:]
    ]
    (folder / name).write_text(json.dumps({"nodes": nodes, "links": links}))
    return folder / name


def add(server, path, **fields):
    return server.operator.post("/__graphs", json={"path": str(path), **fields})


def settled(server, project):
    def read():
        found = server.operator.get(f"/__graphs/{project['id']}").json()["project"]
        return found["state"] != "building" and not found["progress"] and found

    return wait_until(read, timeout=600)


def built(server, path, **fields):
    response = add(server, path, **fields)
    assert response.status_code == 202, response.text
    return settled(server, response.json()["project"])
