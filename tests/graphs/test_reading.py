import json

import pytest

from chat.graphs.indexer.reading import NAMES_FILE, NoGraph, as_graph, load

NODES = [
    {"id": 0, "community": 0, "community_name": "Community 0"},
    {"id": 1, "community": 1, "community_name": "Shop"},
]


def loaded(folder, links=()):
    (folder / "graph.json").write_text(json.dumps({"nodes": NODES, "links": links}))
    return load(folder / "graph.json")


@pytest.mark.parametrize(
    "link",
    [
        {"source": 0, "target": 1},
        {"from": 0, "to": 1},
        {"From": "0", "TO": "1"},
        {"from": 0, "to": 1, "source": "notes.md"},
        {"source": 0, "target": 1, "from": 1999, "to": 2004},
    ],
)
def test_link_is_read_whichever_way_its_ends_are_spelled(tmp_path, link):
    assert list(as_graph(loaded(tmp_path, [link])).edges()) == [("0", "1")]


@pytest.mark.parametrize("link", [{"source": 0, "target": 9}, {"from": 0}, {}, [0, 1], None])
def test_link_that_joins_no_two_nodes_is_counted(tmp_path, link):
    assert as_graph(loaded(tmp_path, [link, {"from": 0, "to": 1}])).graph["dropped_links"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_beside_the_graph_win_over_its_own(tmp_path, encoding):
    (tmp_path / NAMES_FILE).write_text('{"0": "Bäckerei", "1": "Community 1", "7": null}', encoding=encoding)

    assert dict(as_graph(loaded(tmp_path)).nodes(data="group_name")) == {"0": "Bäckerei", "1": "Shop"}


@pytest.mark.parametrize("content", ['{"0": ', '["Bakery"]'])
def test_names_that_cannot_be_read_are_refused_by_their_file_name(tmp_path, content):
    (tmp_path / NAMES_FILE).write_text(content)

    with pytest.raises(NoGraph, match=NAMES_FILE):
        loaded(tmp_path)
