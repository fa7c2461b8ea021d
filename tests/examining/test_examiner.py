"""The examiner's rules: what it is told, what counts as proof, and what follows a finding."""

import json

import pytest

from runs.models.parts import Account
from runs.verifying.examiner.broken_commands import fails_on_any_work
from tests.support.autopilot import CHAIN, Piloted, writing
from tests.support.documents import fill
from tests.support.examining import (
    RIGHT_SIZE,
    SHORT_BY_ONE,
    SIZE_TEST,
    WRONG_SIZE,
    examined,
    found,
    quoting,
    states_in,
)
from tests.support.model import Step
from tests.support.office import application
from tests.support.plans import make_plan
from tests.support.runs import Run, request_run
from tests.support.server import wait_until

REPAIR = (Step(shell=RIGHT_SIZE), "Fixed.")
ATTENDANCE = quoting("The attendance differs", ("letter.md", "164 people"), ("report.md", "64 people"))


@pytest.fixture
def rig(memory_rig):
    return memory_rig


def test_a_run_over_rest_is_not_examined_unless_asked(rig):
    run = Run.reviewed(rig, WRONG_SIZE)

    assert run.read()["examination"] is None
    assert rig.model.examined == []


def test_a_proved_fault_is_repaired_before_the_review(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE, not_checked=["How it prints"]))

    run = examined(rig, WRONG_SIZE, *REPAIR, checks=["test -f size.txt"])

    (finding,) = run.read()["examination"]["findings"]
    assert finding["state"] == "fixed"
    assert "got 4099999" in finding["output"]
    assert run.file("size.txt").text == "4100000\n"
    assert "got 4099999" in rig.model.asked[2].last
    assert len(rig.model.examined) == 1
    assert "Nobody checked" in run.page()


def test_the_examiner_gets_the_goal_facts_and_corrections_but_not_the_workers_words(rig):
    rig.server.post("create", make_plan(facts="The hall seats ninety."))
    run = examined(rig, WRONG_SIZE, "I assure you that all is well.")

    run.must("send-back", text="Use whole bytes.")
    run.reaches("review")

    told = rig.model.examined[-1].text
    for words in ("Do step 1.", "The hall seats ninety.", "Use whole bytes.", "size.txt (added)"):
        assert words in told
    assert "I assure you" not in told
    assert len(rig.model.examined) == 2


@pytest.mark.parametrize(
    "invented",
    [
        {"title": "It passes", "command": "true"},
        {"title": "No evidence"},
        {"title": "A program that is not there", "command": "no-such-program size.txt"},
        {"title": "Not a command", "command": "grep 'unclosed size.txt"},
        {"title": "A script of its own", "command": "python3 repro.py"},
        {"title": "A shell script of its own", "command": "./repro.sh"},
        {"title": "A package of its own", "command": "python3 -c 'import its_own_package'"},
        {"title": "A tool of its own", "command": "python3 -m its_own_tool size.txt"},
        {"title": "Not Python", "command": "python3 -c 'assert (1'"},
        {"title": "It needs the aids", "command": "grep 5 .examiner/changes.diff"},
        quoting("Words that are not there", ("size.txt", "4099999"), ("size.txt", "five million")),
        quoting("Part of a number", ("size.txt", "99999")),
        quoting("A file outside", ("../../etc/passwd", "root")),
        quoting("Not in the goal", ("Do step 99.",)),
        quoting("Nothing", ("size.txt", " ")),
    ],
    ids=lambda finding: finding["title"],
)
def test_an_invented_finding_changes_nothing(rig, invented):
    rig.model.examiner_says(found(invented))

    run = examined(rig, WRONG_SIZE)

    assert states_in(run) == ["unproven"]
    assert run.read()["turns"] == 1
    assert all(invented["title"] not in request.text for request in rig.model.asked)


def test_what_the_work_itself_lacks_or_has_broken_is_proved(rig):
    fill(rig.workspace, {"old.py": "", "tool.py": ""})
    commands = ("test -f report.pdf", "python3 -c 'import app'", "python3 old.py", "python3 -m tool", "sh build.sh")
    rig.model.examiner_says(found(*({"title": command, "command": command} for command in commands)))

    run = examined(rig, "echo import absent > app.py; echo ./absent.sh > build.sh; unlink old.py; unlink tool.py")

    assert states_in(run) == ["open"] * 5


@pytest.mark.parametrize(
    ("command", "output", "is_broken"),
    [
        ("true", "bwrap: Creating new namespace failed\n[Exit code 1]", True),
        ("node repro.js", "Error: Cannot find module '/copy/repro.js'", True),
        ("node app.js", "Error: Cannot find module 'left-pad'", False),
        ("pytest test_repro.py", "ERROR: file or directory not found: test_repro.py", True),
        ("./bin/start.sh", "bash: line 2: ./bin/start.sh: No such file or directory", False),
        ("python app.py", 'Traceback (most recent call last):\n  File "<string>", line 1\nSyntaxError: bad', False),
    ],
)
def test_a_command_that_fails_on_any_work_is_told_by_its_output(command, output, is_broken):
    assert fails_on_any_work(command, output, paths_of_the_work=["app.js", "bin/start.sh"]) is is_broken


@pytest.mark.parametrize("place", ["copy", "folder"])
@pytest.mark.parametrize("planted", ["size.txt", "build/flag", "$TMPDIR/flag"])
def test_what_the_examiner_plants_proves_nothing_and_reaches_no_result(rig, planted, place):
    fill(rig.workspace, {".gitignore": "build/\n"})
    claim = {"title": "Planted", "command": f"! grep planted {planted}"}
    rig.model.examiner_says(Step(shell=f"mkdir -p build; echo planted > {planted}; cat {planted}"), found(claim))

    run = examined(rig, RIGHT_SIZE, place=place)

    assert rig.model.examined[-1].last.strip() == "planted"
    assert states_in(run) == ["unproven"]
    assert run.changed == {"size.txt": "added"}
    assert run.file("size.txt").text == "4100000\n"


def test_what_one_command_leaves_proves_nothing_for_the_next(rig):
    fill(rig.workspace, {".gitignore": "build/\n"})
    left = "flag build/flag $TMPDIR/flag"
    leaving = {"title": "It leaves files", "command": f"mkdir build && touch {left} && exit 1; true"}
    finding_them = {"title": "They are there", "command": f'test -z "$(ls {left} 2>/dev/null)"'}
    rig.model.examiner_says(found(leaving, finding_them))

    assert states_in(examined(rig, RIGHT_SIZE)) == ["open", "unproven"]


def test_the_examiner_and_its_commands_are_confined_in_a_run_that_is_not(rig, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    writes = f"touch {outside}/a {rig.workspace}/../b ../../work/work/c"
    rig.model.examiner_says(Step(shell=writes), found({"title": "It writes", "command": writes}))

    run = examined(rig, RIGHT_SIZE, permissions="all", alsoWritable=[str(outside)])

    assert list(outside.iterdir()) == []
    assert not (tmp_path / "b").exists()
    assert run.changed == {"size.txt": "added"}


def test_it_is_refused_what_it_asks_for_and_nobody_is_asked(rig):
    rig.model.examiner_says(Step(question="May I?"), Step(shell="rm size.txt"), found())

    run = examined(rig, RIGHT_SIZE)

    assert "Nobody can answer" in rig.model.examined[1].last
    assert run.read()["examination"]["state"] == "done"


def test_a_disputed_finding_stays_open_and_there_is_no_further_round(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE))

    run = examined(rig, WRONG_SIZE, "**DISPUTED 1:** The goal asks for binary sizes.")

    (finding,) = run.read()["examination"]["findings"]
    assert finding["state"] == "open"
    assert finding["dispute"] == "The goal asks for binary sizes."
    assert run.read()["turns"] == 2
    assert "1 open finding" in rig.server.operator.get("/agents/hermes/today").text


@pytest.mark.parametrize(
    ("repair", "second_look", "state"),
    [
        ("echo 64 people came > letter.md", found(), "fixed"),
        ("echo 64 people came > letter.md", found(ATTENDANCE), "fixed"),
        ("echo Thanks >> letter.md", found(ATTENDANCE), "open"),
        ("echo Thanks >> letter.md", found(quoting("In other words", ("letter.md", "164"))), "open"),
        ("echo 46 people > letter.md", found(quoting("Still", ("letter.md", "46 people")) | {"id": 1}), "open"),
        ("echo 64 people came > letter.md", "I am not sure.", "open"),
        ("echo 46 people > letter.md", found(quoting("Inexact", ("letter.md", "46 persons")) | {"id": 1}), "open"),
        ("echo 46 people > letter.md", found({"id": 1, "title": "Still", "command": "grep 64 letter.md"}), "open"),
        ("echo 46 people > letter.md", found({"id": 1, "title": "I could not tell"}), "open"),
        ("echo Thanks >> letter.md", found(), "fixed"),
        ("head -c 99 /dev/zero >> letter.md", found(), "open"),
        ("head -c 99 /dev/zero >> letter.md", found(ATTENDANCE), "open"),
    ],
)
def test_the_examiner_looks_once_more_at_a_finding_by_quotation(rig, repair, second_look, state):
    fill(rig.workspace, {"report.md": "In all, 64\u00a0people came."})
    rig.model.examiner_says(found(ATTENDANCE), second_look)

    run = examined(rig, "echo 164 people came > letter.md", Step(shell=repair), "Fixed.")

    assert states_in(run) == [state]
    assert len(rig.model.examined) == 2


def test_a_disputed_finding_whose_words_are_unchanged_is_not_fixed(rig):
    fill(rig.workspace, {"report.md": "64 people came."})
    rig.model.examiner_says(found(ATTENDANCE), found())

    run = examined(rig, "echo 164 people > letter.md", Step(shell="touch other"), "DISPUTED 1: It is two concerts.")

    assert states_in(run) == ["open"]


def test_an_edit_does_not_close_a_finding_that_outlasted_its_words(rig):
    fill(rig.workspace, {"report.md": "64 people came."})
    rig.model.examiner_says(found(ATTENDANCE), found({"id": 1, "title": "Still wrong"}))
    run = examined(rig, "echo 164 people > letter.md", Step(shell="echo 46 people > letter.md"), "Fixed.")

    run.must("edit", path="letter.md", text="46 people. Thanks.")

    run.reaches("review")
    assert states_in(run) == ["open"]


@pytest.mark.parametrize(
    "line",
    [
        "DISPUTED 1: See `size`",
        "DISPUTED Finding 1: See `size`",
        "`DISPUTED 1: See `size``",
        "- `DISPUTED 1:` See `size`",
        "**DISPUTED finding #1**: See `size`",
    ],
)
def test_a_dispute_is_read_however_it_is_dressed(line):
    account = Account(summary=f"Done.\nDISPUTED 12: Another.\n{line}\nDISPUTED 2: A third.")

    assert account.dispute_of("1") == "See `size`"
    assert account.dispute_of("3") == ""


def test_office_files_are_read_as_text_and_can_be_quoted_before_and_after(rig, tmp_path):
    fill(rig.workspace, {"application.docx": application()})
    fill(tmp_path, {"new.docx": application("164")})
    changed = quoting(
        "The attendance was altered",
        (".examiner/text/application.docx.txt", "2025 | 4 | 164"),
        (".examiner/before/application.docx.txt", "2025 | 4 | 64"),
    )
    rig.model.examiner_says(Step(shell="cat .examiner/text/application.docx.txt"), found(changed))

    run = examined(rig, f"cp {tmp_path}/new.docx application.docx")

    assert "2025 | 4 | 164" in rig.model.examined[1].last
    assert states_in(run) == ["open"]
    assert run.read()["examination"]["findings"][0]["quotes"][0]["path"] == "application.docx"


@pytest.mark.parametrize(
    "reply",
    [
        "It all looks fine to me.",
        Step(status=500),
        {"findings": []},
        {"criteria": [{"text": "It prints", "result": "not_checked"}], "findings": []},
        {"criteria": [{"text": "It prints", "result": "splendid"}], "findings": []},
        {"criteria": [], "findings": "none"},
        f"{json.dumps(found())} But wait: {json.dumps(found(SHORT_BY_ONE))[:-30]}",
    ],
)
def test_a_failed_examiner_leaves_not_examined_and_can_be_asked_again(rig, reply):
    rig.model.examiner_says(reply, found())

    run = examined(rig, RIGHT_SIZE)

    assert run.read()["examination"]["state"] == "failed"
    assert "Not examined" in run.page()
    assert "no_telling_check" in run.warnings
    run.must("examine")
    assert run.reaches("review")["examination"]["state"] == "done"
    assert run.warnings == {}
    assert run.read()["turns"] == 1


def test_where_nothing_can_confine_it_does_not_start(rig, monkeypatch):
    monkeypatch.setattr("runs.verifying.examiner.workbench.method_here", lambda: None)

    run = examined(rig, RIGHT_SIZE)

    assert "cannot confine" in run.read()["examination"]["problem"]
    assert rig.model.examined == []


def test_it_gives_at_most_five_findings_and_seven_criteria(rig):
    many = {"criteria": [{"text": "So", "result": "Not met"}] * 9, "findings": [{"title": "Vague"}] * 9}
    rig.model.examiner_says(f"Here it is:\n```json\n{json.dumps(many)}\n```")

    examination = examined(rig, RIGHT_SIZE).read()["examination"]

    assert len(examination["findings"]) == 5
    assert len(examination["criteria"]) == 7


def test_its_cost_counts_and_the_budget_stops_it(rig):
    rig.model.examiner_says(Step(shell="sleep 0.2"))

    run = examined(rig, RIGHT_SIZE, maxCostUsd=0.05).read()

    assert run["examination"]["state"] == "failed"
    assert run["examination"]["costUsd"] == pytest.approx(run["costUsd"] - 0.02)
    assert run["costUsd"] >= 0.05


def test_a_finding_goes_to_the_review_when_no_repair_can_be_paid(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE))

    assert states_in(examined(rig, WRONG_SIZE, *REPAIR, maxTurns=1)) == ["open"]


def test_it_may_be_the_other_agent_or_another_model(rig):
    other = examined(rig, RIGHT_SIZE, model="worker", examiner={"agent": "claude-code"})
    examined(rig, RIGHT_SIZE, goal=3, model="worker", examiner={"model": "keen"})

    assert other.read()["examination"]["agent"] == "claude-code"
    assert [request.model for request in rig.model.examined] == ["", "keen"]
    assert request_run(rig, examiner={"agent": "nobody"}).status_code == 400


def test_a_pause_during_the_examination_loses_nothing_and_pays_no_worker(rig):
    rig.model.examiner_says(Step("Looking", holds=(0,)), found())
    rig.model.says(Step(shell=RIGHT_SIZE), "Done.")
    run = Run.start(rig, place="copy", examiner={})
    wait_until(lambda: rig.model.examined)

    assert run.must("pause")["examination"] is None
    run.must("resume")

    assert run.reaches("review")["examination"]["state"] == "done"
    assert run.read()["turns"] == 1


def test_the_operators_own_fix_closes_a_finding_and_their_slip_opens_it_again(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE))
    run = examined(rig, WRONG_SIZE)

    for text, state in (("4100000\n", "fixed"), ("41\n", "open")):
        run.must("edit", path="size.txt", text=text)
        run.reaches("review")
        assert states_in(run) == [state]
    assert len(rig.model.examined) == 1


def test_an_empty_send_back_has_the_open_findings_fixed(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE), found())
    run = examined(rig, WRONG_SIZE, "I see no fault.", *REPAIR)

    run.must("send-back")
    run.reaches("review")

    assert "wants each one fixed" in rig.model.asked[3].last
    assert states_in(run) == ["fixed"]


def test_a_kept_finding_holds_later_goals_and_is_always_confined(rig, tmp_path):
    command = f"touch {tmp_path}/escaped; {SIZE_TEST}"
    rig.model.examiner_says(found(SHORT_BY_ONE | {"command": command}, {"title": "Vague"}))
    first = examined(rig, WRONG_SIZE, *REPAIR)

    assert first.post("keep-check", findingId="2").status_code == 409
    assert first.post("keep-check", findingId="9").status_code == 404
    first.must("keep-check", findingId="1")
    first.must("accept")
    rig.model.says(Step(shell=WRONG_SIZE), "Done.")
    later = Run.start(rig, goal=3, place="copy").reaches("paused")

    assert [(check["command"], check["passed"]) for check in later["earlierChecks"]] == [(command, False)]
    assert not (tmp_path / "escaped").exists()
    assert "escaped" not in rig.server.file.read_text()


def test_a_kept_finding_stays_confined_and_out_of_the_file_when_the_checks_are_corrected(rig, tmp_path):
    command = f"touch {tmp_path}/escaped; {SIZE_TEST}"
    rig.model.examiner_says(found(SHORT_BY_ONE | {"command": command}), found())
    run = examined(rig, WRONG_SIZE, *REPAIR)
    run.must("keep-check", findingId="1")
    rig.model.says(Step("Never ending", holds=(1,)), "Done.")
    asked = len(rig.model.asked)
    run.must("send-back", text="Again")
    wait_until(lambda: len(rig.model.asked) > asked)
    run.must("pause")

    run.must("correct", checks=["test -f size.txt"])
    run.must("resume")

    checks = run.reaches("review")["checks"]
    assert [(check["command"], check["passed"]) for check in checks] == [("test -f size.txt", True), (command, True)]
    assert not (tmp_path / "escaped").exists()
    assert "escaped" not in rig.server.file.read_text()


def test_a_send_back_instruction_joins_the_facts_once(rig):
    run = Run.reviewed(rig, RIGHT_SIZE)
    run.must("send-back", text="Always use British spelling.")
    run.reaches("review")
    assert "Tell later goals too" in run.page()

    for _ in range(2):
        run.must("remember", text="Always use British spelling.")

    assert rig.server.missions()["mission"]["facts"] == "Always use British spelling."
    assert "Tell later goals too" not in run.page()


def test_autopilot_does_not_build_on_an_open_finding(rig):
    mission = Piloted(rig, CHAIN)
    mission.crew.first(1, writing(1, f"touch 1.txt; {WRONG_SIZE}"), "Done.", "I see no fault.")
    rig.model.examiner_says(found(SHORT_BY_ONE), found())

    assert mission.start(examiner={}).rests() == ["review", None, None]
    assert "the examiner has found a fault" in mission.status_of(2)["reason"]
    mission.reaches(1, "review").must("accept")
    assert mission.reaches(2, "review").read()["examination"]["state"] == "done"


def test_deleting_a_run_deletes_its_examiners_conversations(rig):
    run = examined(rig, RIGHT_SIZE)
    run.must("reject")

    rig.server.operator.delete(f"/__hermes_runs/{run.id}").raise_for_status()

    assert rig.server.sql("SELECT purpose FROM chat_conversation") == []


@pytest.mark.parametrize(("action", "body"), [("send-back", {"text": "Add a title."}), ("examine", {})])
def test_a_repair_that_the_operator_finished_is_followed_by_a_whole_new_look(rig, action, body):
    rig.model.examiner_says(found(SHORT_BY_ONE), found())
    rig.model.says(Step(shell=WRONG_SIZE), "Done.", Step(shell="echo broken > size.txt"), "Done.")
    run = Run.start(rig, place="copy", examiner={}, checks=["grep 4 size.txt"])
    run.reaches("paused")
    run.must("edit", path="size.txt", text="4100000\n")
    run.reaches("review")

    run.must(action, **body)

    assert run.reaches("review")["examination"]["criteria"][0]["result"] == "met"
    assert len(rig.model.examined) == 2


def test_an_examination_by_hand_lasts_on_an_autopilot_that_has_no_examiner(rig):
    mission = Piloted(rig, {1: []})
    mission.crew.first(1, writing(1, f"touch 1.txt; {WRONG_SIZE}"), "Done.", "I see no fault.", "Nor now.")
    rig.model.examiner_says(found(SHORT_BY_ONE), found())
    mission.start().reaches(1, "review").must("examine")

    mission.reaches(1, "review").must("send-back")

    run = mission.reaches(1, "review")
    assert len(rig.model.examined) == 2
    assert 'id="open-findings"' in run.page()
    assert "1 open finding" in rig.server.operator.get("/agents/hermes/today").text


def test_a_look_that_uses_up_its_share_of_autopilots_budget_gets_another(rig):
    mission = Piloted(rig, {1: [], 2: []})
    mission.crew.hold(2)
    rig.model.examiner_says(Step(shell="sleep 0.2"))
    mission.start(examiner={}, maxCostUsd=0.2)
    wait_until(lambda: rig.model.examined and mission.state(1) != "running", timeout=60)
    rig.model.examiner_says(found())

    mission.reaches(2, "running").must("stop")

    assert mission.reaches(1, "review").read()["examination"]["state"] == "done"
    assert mission.runs_of(1)[0]["turns"] == 1


def test_looks_that_never_end_stop_with_autopilots_budget(rig):
    mission = Piloted(rig, {1: []})
    rig.model.examiner_says(Step(shell="sleep 0.2"))

    mission.start(examiner={}, maxCostUsd=0.05)

    wait_until(lambda: mission.read()["state"] == "paused", timeout=60)
    assert mission.reaches(1, "queued").read()["examination"] is None


@pytest.mark.parametrize(("others", "judged"), [((), "Not met at first"), (({"title": "Vague"},), "Not met")])
def test_a_fixed_fault_does_not_answer_a_doubt_that_was_never_proved(rig, others, judged):
    rig.model.examiner_says(found(SHORT_BY_ONE, *others))

    page = examined(rig, WRONG_SIZE, *REPAIR).page()

    assert f"<strong>{judged}</strong>" in page
    assert ("also had doubts" in page) is bool(others)


def test_a_fault_that_was_fixed_earlier_does_not_answer_a_later_looks_doubt(rig):
    rig.model.examiner_says(found(SHORT_BY_ONE), found(SHORT_BY_ONE) | {"findings": []})
    run = examined(rig, WRONG_SIZE, *REPAIR)

    run.must("examine")

    run.reaches("review")
    assert "<strong>Not met</strong>" in run.page()


@pytest.mark.parametrize(("then", "state"), [("true", "open"), ("echo Source: the register >> a.md", "fixed")])
def test_a_finding_that_the_operator_wants_fixed_stays_open_until_it_is_worked_on(memory_rig, then, state):
    memory_rig.model.examiner_says(found(quoting("No source", ("a.md", "164 came"))), found())
    run = examined(memory_rig, "echo 164 came > a.md", "DISPUTED 1: it is right")
    memory_rig.model.says(Step(shell=then), "Done.")

    run.must("send-back")

    run.reaches("review")
    assert states_in(run) == [state]
    assert "asked for it to be fixed" in memory_rig.model.examined[-1].text


def test_the_examiner_is_told_what_the_operator_answered(memory_rig):
    memory_rig.model.says(Step(question="Who is the treasurer?"), "Done.")
    run = Run.start(memory_rig, place="copy", examiner={})

    run.must("answer", requestId=run.reaches("needs_you")["requests"][0]["requestId"], text="The bass section")

    run.leaves("needs_you").reaches("review")
    assert all(words in memory_rig.model.examined[0].text for words in ("the treasurer?", "The bass section"))
