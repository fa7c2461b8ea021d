"""A run's files: in review, once it is accepted, and in the Documents tab."""

import re
from uuid import uuid4

import pytest

from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run

PAGE = "/agents/hermes/documents"


@pytest.fixture
def rig(memory_rig, folder):
    return memory_rig


def reviewed(rig, shell, goal=1):
    rig.model.says(Step(shell=shell), "Done.")
    run = Run.start(rig, goal, place="copy")
    run.reaches("review")
    return run


def accepted(rig, shell, goal=1):
    run = reviewed(rig, shell, goal)
    assert run.post("accept").json()["run"]["state"] == "accepted"
    return run


def delivered(rig, **query):
    answer = rig.server.operator.get("/__hermes_documents/delivered", params=query)
    return [one["path"] for one in answer.json()["documents"]]


def file_of(run, path):
    return run.rig.server.operator.get(f"/__hermes_runs/{run.id}/file", params={"path": path})


@pytest.mark.parametrize("ending", ["accept", "reject"])
def test_a_file_is_given_as_the_run_left_it_also_after_its_end(rig, ending):
    run = reviewed(rig, r"mkdir out && printf 'a\r\n\377' > out/a.html")
    assert file_of(run, "out/a.html").content == b"a\r\n\xff"

    run.post(ending).raise_for_status()
    (rig.workspace / "out").mkdir(exist_ok=True)
    (rig.workspace / "out/a.html").write_text("Edited since")

    sent = file_of(run, "out/a.html")
    assert (sent.content, sent.headers["content-type"]) == (b"a\r\n\xff", "application/octet-stream")
    assert sent.headers["content-disposition"] == 'attachment; filename="a.html"'


def test_anything_else_is_not_found(rig, tmp_path):
    (tmp_path / "secret.md").write_text("Kingfisher")
    (rig.workspace / "gone.md").write_text("Gone")
    run = accepted(rig, f"rm gone.md; mkdir sub; touch sub/a.md; ln -s {tmp_path}/secret.md link.md; ln -s sub to")

    for path in ("link.md", "to/a.md", "gone.md", "sub", "sub/", "", "*.md", "../secret.md", f"{tmp_path}/secret.md"):
        assert refusal(file_of(run, path)) == (404, "not_found"), path
    assert refusal(file_of(Run(rig, str(uuid4())), "sub/a.md")) == (404, "not_found")
    assert refusal(rig.server.operator.get(f"/__hermes_runs/{run.id}/file")) == (404, "not_found")
    assert rig.server.visitor.get(f"/previews/{run.id}/file?path=sub/a.md&demo=1").status_code == 404
    assert delivered(rig) == ["sub/a.md"]


def test_only_accepted_runs_deliver_in_the_order_of_their_goals(rig):
    accepted(rig, "echo otters > three.md", goal=3)
    run = reviewed(rig, "echo herons > one.md; touch code.py")
    assert delivered(rig) == ["three.md"]

    run.post("accept").raise_for_status()

    page = rig.server.operator.get(PAGE).text
    assert re.findall(r"<h[23] dir=.auto.>(.*?)<", page) == [
        "Publish a field guide to canal wildlife",
        "Finish step 1",
        "Finish step 3",
    ]
    assert "It changed 1 other file" in page
    assert delivered(rig, q="canal") == ["one.md", "three.md"]
    assert delivered(rig, q="canal HERON") == ["one.md"]
    assert "herons" in rig.server.operator.get(f"{PAGE}/{run.id}?path=one.md").text

    run.post("undo").raise_for_status()
    assert delivered(rig) == ["three.md"]


def test_a_delivery_outlives_its_mission_and_a_run_that_kept_no_files_says_so(rig):
    run = accepted(rig, "touch one.md")
    rig.server.write({"active": None, "missions": {}})
    assert delivered(rig) == ["one.md"]
    assert "A mission that was deleted" in rig.server.operator.get(PAGE).text

    rig.server.sql("UPDATE missions_run SET snapshots = NULL")

    assert "Its files were not kept" in rig.server.operator.get(PAGE).text
    assert refusal(file_of(run, "one.md")) == (404, "not_found")
