import pytest

from tests.support.documents import fill
from tests.support.examining import RIGHT_SIZE, SHORT_BY_ONE, WRONG_SIZE, found, states_in
from tests.support.folders import names_in
from tests.support.model import Step
from tests.support.plans import make_plan
from tests.support.runs import Run, request_run
from tests.support.tasks import LETTER, Task, attach, request_task

WRITE = Step(shell="echo Thank you > letter.md")


def reviewed(rig, step=WRITE, **fields):
    rig.model.says(step, "Done.")
    task = Task.make(rig, **fields)
    task.run.reaches("review")
    return task


def listed(rig, **query):
    return rig.server.operator.get("/__tasks", params=query).json()["tasks"]


def test_a_task_gets_the_copy_the_confinement_the_examiner_and_undo_of_a_goal(rig, tmp_path):
    outside = tmp_path / "outside.txt"
    rig.model.says(Step(shell=WRONG_SIZE), "Done.", Step(shell=RIGHT_SIZE), "Done.")
    rig.model.examiner_says(found(SHORT_BY_ONE))

    task = Task.make(rig, examiner={}, checks=[f"echo x > {outside}; true"])

    run = task.run.reaches("review")
    assert (run["taskId"], run["goalId"], run["missionId"]) == (task.id, None, None)
    assert (run["place"], run["permissions"], run["confined"]) == ("copy", "edits", True)
    assert states_in(task.run) == ["fixed"]
    assert LETTER in rig.model.asked[0].text
    assert (names_in(rig.workspace), outside.exists()) == ([], False)
    task.run.must("accept")
    assert (rig.workspace / "size.txt").read_text() == "4100000\n"
    task.run.must("undo", confirm=True)
    assert names_in(rig.workspace) == []
    assert not rig.server.file.exists()


def test_tasks_work_side_by_side_and_are_listed_newest_first(memory_rig):
    first = reviewed(memory_rig)
    second = reviewed(memory_rig, text="Count the donors")

    assert [one["id"] for one in listed(memory_rig)] == [second.id, first.id]
    assert listed(memory_rig, limit=1, offset=1) == [
        {
            "id": first.id,
            "text": LETTER,
            "workspace": str(memory_rig.workspace),
            "missionId": None,
            "repeat": None,
            "nextAt": None,
            "skippedAt": None,
            "problem": None,
            "runId": first.run.id,
        }
    ]
    needs = memory_rig.server.operator.get("/__needs").json()["needs"]
    assert [(one["kind"], one["missionId"]) for one in needs] == [("review", None)] * 2
    assert "that is gone" not in memory_rig.server.operator.get("/agents/hermes/today").text


def test_a_task_runs_again_once_its_last_run_is_over_and_is_told_why_that_was_rejected(memory_rig):
    task = reviewed(memory_rig)
    for refused in (task.post("run"), task.delete()):
        assert (refused.status_code, refused.json()["code"]) == (409, "busy")
    task.run.must("reject", reason="Too stiff")

    memory_rig.model.says(WRITE, "Done.")
    again = task.post("run").json()

    assert again["url"].endswith(task.run.id)
    task.run.reaches("review")
    assert len(task.runs) == 2
    assert "Too stiff" in memory_rig.model.asked[-1].text


def test_a_finished_task_is_found_has_its_documents_in_documents_and_is_deleted_without_them(memory_rig):
    operator = memory_rig.server.operator
    task = reviewed(memory_rig, text="Write to the <b>Überlingen</b> donors")
    task.run.must("accept")

    assert "&lt;b&gt;Überlingen" in operator.get("/agents/hermes/tasks?q=überlingen").text
    assert "No task matches" in operator.get("/agents/hermes/tasks?q=invoice").text
    assert all(words in operator.get("/agents/hermes/documents").text for words in ("<h2>Tasks</h2>", "letter.md"))
    assert task.delete().status_code == 200
    assert (listed(memory_rig), task.runs, names_in(memory_rig.workspace)) == ([], [], ["letter.md"])
    assert task.post("run").status_code == 404


def test_a_task_goes_with_its_only_run(memory_rig):
    run = reviewed(memory_rig).run
    run.must("reject")

    memory_rig.server.operator.delete(f"/__hermes_runs/{run.id}")

    assert listed(memory_rig) == []


def test_a_missions_task_gets_its_facts_and_standing_checks_and_leaves_its_file_alone(memory_rig):
    rig = memory_rig
    mission = rig.server.post("create", make_plan(facts="We sign as The Trustees.")).json()["mission"]
    Run.reviewed(rig, "echo 1 > kept.txt", checks=["test -f kept.txt"]).must("accept")
    stored = rig.server.file.read_bytes()
    rig.model.says(Step(shell="rm kept.txt; touch letter.md"), "Done.", Step(shell="echo 1 > kept.txt"), "Done.")

    task = Task.make(rig, missionId=mission["id"], permissions="all")

    run = task.run.reaches("review")
    assert (run["missionId"], run["goalId"]) == (mission["id"], None)
    assert [(one["command"], one["passed"]) for one in run["earlierChecks"]] == [("test -f kept.txt", True)]
    assert "We sign as The Trustees." in rig.model.asked[-1].text
    assert task.run.changed == {"letter.md": "added"}
    task.run.must("accept")
    assert rig.server.file.read_bytes() == stored


def test_attached_files_are_put_in_the_folder_beside_its_own_and_named_to_the_agent(memory_rig):
    fill(memory_rig.workspace, {"donors.csv": "last year's"})
    copying = Step(shell="cp 'donors (2).csv' letter.md")

    task = reviewed(memory_rig, copying, attachments=[attach(memory_rig.server, "donors.csv")])

    assert "Attached, and in your folder: donors (2).csv" in memory_rig.model.asked[0].text
    assert task.run.changed == {"letter.md": "added"}
    assert task.run.file("letter.md").text == "Ada,40\n"
    assert (memory_rig.workspace / "donors.csv").read_text() == "last year's"


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"text": " "}, "text"),
        ({"text": "x" * 20_001}, "text"),
        ({"workspace": "/no/such/folder"}, "workspace"),
        ({"branch": "letters"}, "branch"),
        ({"attachments": ["00000000-0000-0000-0000-000000000000"]}, "attachments"),
        ({"repeat": {"every": "hour", "at": "08:00"}}, "repeat.every"),
        ({"repeat": {"every": "week", "at": "08:00"}}, "repeat.on"),
        ({"repeat": {"every": "day", "at": "25:00"}}, "repeat.at"),
        ({"repeat": {"every": "day", "at": 8}}, "repeat.at"),
        ({"repeat": {"every": "day", "at": "08:00"}, "place": "folder"}, "place"),
    ],
)
def test_bad_input_is_named_and_leaves_no_task(memory_rig, fields, at_fault):
    refused = request_task(memory_rig, **fields)

    assert (refused.status_code, list(refused.json()["fields"])) == (400, [at_fault])
    assert listed(memory_rig) == []


def test_a_task_that_cannot_start_is_not_kept(memory_rig, monkeypatch):
    monkeypatch.setattr("chat.turns.seats.MOST_AT_ONCE", 0)

    assert request_task(memory_rig).json()["code"] == "busy"
    assert request_task(memory_rig, missionId="no-such").status_code == 404
    assert listed(memory_rig) == []


def test_a_folder_that_holds_keys_gets_no_confined_copy(memory_rig, monkeypatch):
    monkeypatch.setenv("HOME", str(memory_rig.workspace))
    fill(memory_rig.workspace, {".ssh/id_ed25519": "secret", "Letters/old.md": ""})

    for refused in (request_task(memory_rig), request_run(memory_rig, permissions="edits")):
        assert "keys or logins (.ssh)" in refused.json()["fields"]["workspace"]
    assert request_task(memory_rig, workspace=str(memory_rig.workspace / "Letters")).status_code == 201


def test_only_the_operator_sees_or_gives_tasks(memory_rig):
    server = memory_rig.server
    task = reviewed(memory_rig)
    body = {"text": LETTER, "workspace": str(memory_rig.workspace)}

    for other in (server.agent, server.visitor):
        answers = (other.post("/__tasks", json=body), other.get("/__tasks"), other.post(f"/__tasks/{task.id}/run"))
        assert {answer.status_code for answer in answers} <= {401, 403}
    for path in ("tasks?demo=1", "today?demo=1", "?demo=1"):
        page = server.operator.get(f"/agents/hermes/{path}".replace("/?", "?"))
        assert page.status_code == 200
        assert LETTER not in page.text
        assert str(memory_rig.workspace) not in page.text
    assert len(listed(memory_rig)) == 1
