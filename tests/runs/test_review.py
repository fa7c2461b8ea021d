"""What a review shows, and how comments go back."""

import re

import pytest

from runs.review.diffs import rows_of
from tests.support.documents import fill
from tests.support.folders import commit_all, shell
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run, goal_ids, request_run


def parts_of(run, page):
    addresses = re.findall(r'data-load="([^"]*/files/[^"]*)"', page)
    return [run.rig.server.operator.get(address.replace("&amp;", "&")).text for address in addresses]


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_flyer_outside_git_is_readable(memory_rig, place):
    run = Run.reviewed(memory_rig, "echo 'Come **early** <script>' > flyer.md; echo 'x = 1' > a.py", place=place)

    assert "Come <strong>early</strong> &lt;script&gt;" in run.page(view="made")
    assert "+Come **early**" in run.read()["changes"]["diff"]
    assert "<ins>x = <span" in run.page(view="changes")


def test_moved_file_is_a_rename_and_hides_no_other_change(memory_rig, workspace):
    shell(
        "seq 3000 | sed 's/$/ is a line that is long enough to fill the diff, twice over/' > big; seq 3 > z", workspace
    )

    changes = Run.reviewed(memory_rig, "mv big moved; echo real >> z").read()["changes"]

    assert changes["files"] == [{"path": "moved", "kind": "renamed", "from": "big"}, {"path": "z", "kind": "changed"}]
    assert "+real" in changes["diff"]


@pytest.mark.parametrize("place", ["copy", "folder"])
def test_new_repository_and_ignored_files_do_not_bury_the_real_file(memory_rig, place):
    command = "git init -q; echo deps > .gitignore; mkdir deps; touch $(seq -f deps/%g 600); echo real > real"

    run = Run.reviewed(memory_rig, command, place=place)

    assert run.changed == {".gitignore": "added", "real": "added"}
    assert "deps" in run.warnings["stays_behind"]


def test_large_file_loads_on_demand_in_parts_and_pushes_no_other_out(memory_rig):
    run = Run.reviewed(memory_rig, "seq -f 'row %g of a long file' 20000 > a-large; echo small > z-small")
    page = run.page()

    assert "+small" in run.read()["changes"]["diff"]
    assert "<ins>small</ins>" in page
    assert "row 1 of" not in page.partition('id="transcript"')[0]
    [first] = parts_of(run, page)
    [second] = parts_of(run, first)
    assert re.findall(r"row (\d+) of", first + second) == [str(number) for number in range(1, 2001)]


def test_review_of_many_files_is_light_and_reaches_them_all(memory_rig):
    run = Run.reviewed(memory_rig, "for n in $(seq 520); do seq $n $((n + 40)) > module_$n.py; done")

    pages = [run.page(page=number) for number in range(1, 7)]

    assert max(len(page.encode()) for page in pages) < 150_000
    assert len({path for page in pages for path in re.findall('data-path="(.*?)"', page)}) == 520


def test_rows_have_both_numbers_and_stay_text():
    patch = "--- a\n+++ b\n@@ -7,3 +7,3 @@\n same\r\n--- <b>\n+++ \u202e\n\\ No newline at end of file\n".encode()

    rows, has_more = rows_of(patch, "notes", start=0, most=10)

    assert [(row.kind, row.old, row.new) for row in rows[1:]] == [
        ("same", 7, 7),
        ("removed", 8, None),
        ("added", None, 8),
    ]
    assert [row.text for row in rows[:3]] == ["", "same", "-- &lt;b&gt;"]
    assert "\u202e" not in rows[3].text
    assert not has_more


def test_string_that_spans_lines_is_coloured_on_each():
    rows, _ = rows_of(b'@@ -0,0 +1,2 @@\n+x = """one\n+two"""\n', "src/App.PY", start=0, most=10)

    assert rows[1].text == '<span class="syntax-string">two&quot;&quot;&quot;</span>'


def test_odd_names_links_and_modes_are_shown(memory_rig, workspace):
    fill(workspace, {"tool": "x"})

    run = Run.reviewed(
        memory_rig, "chmod +x tool; ln -s /etc/passwd link.md; printf x > \"$(printf 'caf\\351<b>.md')\""
    )

    assert "&lt;b&gt;.md" in run.page()
    assert all(words in run.page(view="changes") for words in ("run as a program", "This is a link"))
    assert "root:" not in run.page() + run.page(view="changes")


def test_comments_go_back_as_one_message_and_the_next_review_shows_what_changed_since(memory_rig):
    run = Run.reviewed(memory_rig, "echo Price: 40 > flyer.md; echo same > other.md")
    run.must("comment", path="flyer.md", line=1, quote="Price: 40", text="It is 45")
    withdrawn = run.must("comment", path="flyer.md", text="Never mind")["comments"][-1]
    run.must("comment", path="other.md", text="Is this needed?")
    run.must("remove-comment", commentId=withdrawn["id"])
    memory_rig.model.says(Step(shell="echo Price: 45 > flyer.md"), "Corrected.")

    run.must("send-back", text="Nearly there")

    assert run.reaches("review")["comments"] == []
    told = memory_rig.model.asked[-2].last
    assert "flyer.md, line 1:\n> Price: 40\nIt is 45\n\nother.md:\nIs this needed?" in told
    assert "Nearly there" in told
    assert "Never mind" not in told
    since = run.page(view="since")
    assert re.findall('data-path="(.*?)"', since) == ["flyer.md"]
    assert "Price: <del>40</del>" in since


def test_send_back_with_nothing_to_say_is_refused(memory_rig):
    run = Run.reviewed(memory_rig, "true")

    assert refusal(run.post("send-back")) == (400, "invalid_payload")
    assert run.read()["state"] == "review"


def test_checks_tell_before_from_after_and_the_agent_is_told_them(memory_rig):
    run = Run.reviewed(memory_rig, "touch made", checks=["test -f made", "true"])

    assert [check["passedBefore"] for check in run.read()["checks"]] == [False, True]
    assert "Failed before, passes now." in run.page()
    assert "Passed before, so it shows only that nothing broke." in run.page()
    assert "$ test -f made" in memory_rig.model.asked[0].text
    assert run.warnings == {}


@pytest.mark.parametrize("fields", [{"place": "folder"}, {"checkFirst": False}])
def test_checks_do_not_run_first_in_the_folder_or_when_told_not_to(memory_rig, fields):
    assert Run.reviewed(memory_rig, "true", checks=["true"], **fields).read()["checks"][0]["passedBefore"] is None


def test_warnings_stand_above_accept(memory_rig):
    run = Run.reviewed(memory_rig, "true")

    assert run.warnings.keys() == {"nothing_changed", "no_telling_check"}
    assert run.page().index("No file changed.") < run.page().index('id="accept"')


def test_summary_covers_the_whole_run_and_names_the_folder(memory_rig, workspace):
    memory_rig.model.says(built := Step("Built the page.", holds=(1,)), Step(shell="touch made"), "Fixed it.")
    run = Run.start(memory_rig, place="copy", checks=["test -f made"])
    built.release()
    run.reaches("review")
    memory_rig.model.says(f"See {run.copy}/made.")
    run.must("message", text="Where?")

    summary = run.reaches("review")["summary"]

    assert summary.split("\n\n---\n\n") == ["Built the page.", "Fixed it.", f"See {workspace}/made."]


def test_mistyped_check_is_corrected_and_resumed_without_a_paid_turn(memory_rig):
    memory_rig.model.says(Step(shell="touch made"), "Done.")
    run = Run.start(memory_rig, place="copy", checks=["tset -f made"])
    turns = run.reaches("paused")["turns"]

    run.must("correct", checks=["test -f made"])
    run.must("resume")

    assert run.reaches("review")["turns"] == turns
    assert memory_rig.server.missions()["mission"]["mini_goals"][0]["checks"] == ["test -f made"]
    assert refusal(run.post("correct", checks=[])) == (409, "wrong_state")


def test_form_says_beforehand_that_the_goal_or_the_folder_is_busy(memory_rig):
    Run.reviewed(memory_rig, "true", place="folder")
    same, other = (
        memory_rig.server.operator.get("/agents/hermes/run", params={"goal": goal_ids(memory_rig)[n]}) for n in (0, 2)
    )

    assert "This goal has a run already" in same.text
    assert "This folder is busy" in other.text


@pytest.mark.parametrize(
    "fields", [{"place": "elsewhere"}, {"checkFirst": "yes"}, {"setup": 3}, {"permissions": "ask", "yolo": True}]
)
def test_bad_field_is_named(memory_rig, fields):
    assert request_run(memory_rig, **fields).json()["fields"].keys() == {next(iter(fields))}


def test_file_in_a_folder_that_was_ignored_already_is_said_to_stay_behind(memory_rig, workspace):
    fill(workspace, {".gitignore": "dist/\n"})

    run = Run.reviewed(memory_rig, "touch dist/page.html", setup="mkdir dist")

    assert "dist" in run.warnings["stays_behind"]


def test_run_in_the_folder_that_removes_what_no_snapshot_holds_says_so(memory_rig, workspace):
    fill(workspace, {".gitignore": ".env\n", ".env": "KEY=1"})
    commit_all(workspace)

    run = Run.reviewed(memory_rig, "unlink .env; mv .git ../moved-git", place="folder")

    assert ".env" in run.warnings["ignored_changed"]
    assert "history_changed" in run.warnings


def test_deleted_file_is_named_above_accept(memory_rig, workspace):
    fill(workspace, {"prices.csv": "Seat,45"})

    run = Run.reviewed(memory_rig, "echo '# List' > list.md; unlink prices.csv")

    assert run.warnings["files_deleted"] == "Accept deletes prices.csv."
    assert "1 other file changed too" in run.page()


def test_reject_in_the_folder_names_what_it_could_not_take_back(memory_rig, workspace):
    fill(workspace, {".gitignore": ".env\n", ".env": "KEY=1"})

    run = Run.reviewed(memory_rig, "echo changed > .env", place="folder")

    assert "cannot be put back: .env" in run.must("reject")["reason"]


def test_code_change_that_touches_up_its_readme_opens_on_the_changes(memory_rig, workspace):
    fill(workspace, {"README.md": "Kiln\n"})

    assert 'id="files-changes"' in Run.reviewed(memory_rig, "echo more >> README.md; touch kiln.py").page()


def test_diff_of_a_file_from_windows_keeps_its_letters():
    (row,), _ = rows_of("@@ -0,0 +1 @@\n+Töpfern 45 €\n".encode("cp1252"), "a.txt", start=0, most=9)

    assert row.text == "Töpfern 45 €"
