"""How each agent takes the text that comes from a project's graph."""

from tests.support.graphs import built, graph_file_in


def test_text_from_the_graph_attaches_no_file_and_runs_no_command(rig, tmp_path):
    (rig.workspace / "secret.txt").write_text("kingfisher")
    labels = ["Heron @file:secret.txt", "Heron @secret.txt", "Heron\n/clear"]
    project = built(rig.server, graph_file_in(tmp_path, labels), name="/clear")

    assert rig.chat("Tell me about Heron", graphId=project["id"], graphNode="n0").reply

    assert "secret.txt" in rig.model.asked[0].text
    assert "kingfisher" not in rig.model.asked[0].text
