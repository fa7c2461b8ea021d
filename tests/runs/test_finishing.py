"""The operator's own changes to a result, leaving files out, and accepting in spite of a check."""

import os
from datetime import timedelta

import pytest

from tests.support.documents import fill
from tests.support.folders import contents, names_in
from tests.support.http import refusal
from tests.support.model import Step
from tests.support.runs import Run
from tests.support.server import wait_until

TWO_FILES = "echo agent > a.txt; mkdir -p junk; echo junk > junk/b.txt"


def upload(run, path, content):
    return run.rig.server.operator.post(f"/__hermes_runs/{run.id}/upload", params={"path": path}, content=content)


def version(run, path, which):
    return run.rig.server.operator.get(f"/__hermes_runs/{run.id}/file", params={"path": path, "version": which})


def paused(rig, check="false"):
    rig.model.says(Step(shell="echo agent > a.txt"), "Done.")
    run = Run.start(rig, place="copy", checks=["test -f a.txt", check])
    run.reaches("paused")
    rig.model.reset()
    return run


class TestEditing:
    def test_an_edit_is_checked_marked_and_accepted_and_the_agents_version_stays(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["cat a.txt"])

        run.must("edit", path="a.txt", text="mine\n")

        found = run.reaches("review")
        assert (found["checks"][0]["output"], found["editedByYou"]) == ("mine", ["a.txt"])
        assert "Edited by you" in run.page()
        run.must("accept")
        assert ((workspace / "a.txt").read_text(), version(run, "a.txt", "agents").text) == ("mine\n", "agent\n")

    def test_an_edit_that_fails_a_check_pays_no_agent_and_is_not_accepted(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["grep -q agent a.txt"])
        memory_rig.model.reset()

        run.must("edit", path="a.txt", text="mine\n")

        assert run.reaches("review")["checks"][0]["passed"] is False
        run.post("accept")
        assert "A check failed" in run.reaches("review")["reason"]
        assert (memory_rig.model.asked, names_in(workspace)) == ([], [])

    def test_an_edit_that_mends_a_paused_run_takes_it_to_review(self, memory_rig):
        run = paused(memory_rig, "grep -q mine a.txt")

        run.must("edit", path="a.txt", text="mine\n")

        assert [check["passed"] for check in run.reaches("review")["checks"]] == [True, True]
        assert memory_rig.model.asked == []

    def test_an_edit_does_not_finish_a_run_whose_agent_is_in_the_middle_of_its_work(self, memory_rig):
        memory_rig.model.says(Step(shell="echo half > a.txt"), Step("Never ending", holds=(1,)))
        run = Run.start(memory_rig, place="copy")
        wait_until(lambda: len(memory_rig.model.asked) == 2)
        run.must("pause")

        assert run.must("edit", path="a.txt", text="mine")["state"] == "paused"

    def test_what_the_checks_write_is_not_taken_for_the_operators(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["mkdir -p out; touch out/$RANDOM report.xml"])

        run.must("edit", path="a.txt", text="mine")

        assert (run.reaches("review")["editedByYou"], list(run.changed)) == (["a.txt"], ["a.txt", "junk/b.txt"])

    def test_the_agent_is_told_once(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES)
        run.must("edit", path="a.txt", text="mine\n")

        for _ in range(2):
            run.must("send-back", text="Go on")
            run.reaches("review")

        assert memory_rig.model.asked[-1].text.count("by hand:\n\na.txt") == 1

    @pytest.mark.parametrize(
        ("encoding", "mark", "line_end"),
        [("utf-8", "", "\n"), ("utf-8", "\ufeff", "\r\n"), ("utf-16-le", "\ufeff", "\r\n"), ("cp1252", "", "\r\n")],
    )
    def test_a_file_keeps_its_encoding_line_ends_and_mode(self, memory_rig, workspace, encoding, mark, line_end):
        fill(workspace, {"a.txt": f"{mark}café{line_end}one{line_end}".encode(encoding)})
        run = Run.reviewed(memory_rig, "chmod +x a.txt")
        text = memory_rig.server.operator.get(f"/__hermes_runs/{run.id}/text?path=a.txt").json()["text"]

        run.must("edit", path="a.txt", text=text.replace("one", "two").replace("\r\n", "\n"))

        assert contents(run.copy)["a.txt"] == (f"{mark}café{line_end}two{line_end}".encode(encoding), 0o755)

    @pytest.mark.parametrize(
        ("body", "status"),
        [
            *(
                ({"path": path}, 404)
                for path in ("../out.txt", "/etc/hostname", "link", "junk", "absent", ".git/config")
            ),
            ({"path": "bytes"}, 400),
            ({"path": "latin", "text": "Jiří"}, 400),
            ({"path": "a.txt", "version": "stale"}, 409),
        ],
    )
    def test_what_cannot_be_edited_is_refused_and_nothing_changes(self, memory_rig, body, status):
        run = Run.reviewed(
            memory_rig, rf"{TWO_FILES}; ln -s a.txt link; printf 'a\0b' > bytes; printf 'caf\351' > latin"
        )
        before = contents(run.copy.parent)

        assert run.post("edit", **{"text": "mine", **body}).status_code == status
        assert contents(run.copy.parent) == before

    def test_a_run_in_the_folder_itself_is_edited_there(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES, place="folder")

        assert refusal(run.post("edit", path="a.txt", text="mine")) == (409, "wrong_state")

    def test_an_upload_replaces_any_file_and_brings_back_a_deleted_one(self, memory_rig, workspace):
        fill(workspace, {"old.bin": b"\0old"})
        run = Run.reviewed(memory_rig, f"{TWO_FILES}; rm old.bin")
        large = bytes(3 * 2**20)

        assert [upload(run, path, large).status_code for path in ("a.txt", "old.bin", "../new")] == [200, 200, 404]

        assert (run.file("a.txt").content, run.changed["old.bin"]) == (large, "changed")

    def test_an_upload_makes_no_other_file_and_replaces_no_link_or_folder(self, memory_rig):
        run = Run.reviewed(memory_rig, f"{TWO_FILES}; ln -s a.txt link")
        before = contents(run.copy.parent)

        statuses = {upload(run, path, b"mine").status_code for path in ("link", "junk", "new.txt", ".git/config")}

        assert (statuses, contents(run.copy.parent)) == ({404}, before)

    def test_an_upload_changes_only_the_copy_even_where_a_link_has_taken_a_folders_place(
        self, memory_rig, workspace, tmp_path
    ):
        fill(workspace, {"a.txt": "first", "docs/b.txt": "first"})
        fill(outside := tmp_path / "outside", {"b.txt": "theirs"})
        run = Run.reviewed(memory_rig, f"rm -r docs; ln -s {outside} docs")
        before = contents(workspace), contents(outside)

        for path in ("a.txt", "docs/b.txt"):
            upload(run, path, b"mine").raise_for_status()

        assert (contents(workspace), contents(outside)) == before
        assert [(run.copy / path).read_text() for path in ("a.txt", "docs/b.txt")] == ["mine", "mine"]

    def test_the_earlier_version_of_a_changed_or_deleted_file_downloads(self, memory_rig, workspace):
        fill(workspace, {"a.txt": "first", "gone.txt": "gone"})
        run = Run.reviewed(memory_rig, f"{TWO_FILES}; rm gone.txt")
        run.must("accept")

        assert [version(run, path, "before").text for path in ("a.txt", "gone.txt")] == ["first", "gone"]
        assert version(run, "junk/b.txt", "before").status_code == 404


class TestSavingInTheCopy:
    @pytest.fixture(autouse=True)
    def _look_when_the_watch_begins(self, monkeypatch):
        # No person saves within the moment that it takes for the watch to begin, but a test can.
        monkeypatch.setattr("runs.actions.following.JUST_NOW", timedelta())

    def test_a_folder_whose_name_is_not_utf8_does_not_end_the_following(self, memory_rig):
        run = Run.reviewed(memory_rig, "d=$(printf 'caf\\351'); mkdir $d; touch $d/menu.txt")

        fill(run.copy, {"mine.txt": "mine\n"})

        wait_until(lambda: "mine.txt" in run.read()["editedByYou"])

    def test_a_saved_file_whose_name_is_not_utf8_does_not_end_the_following(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES)

        for count, name in enumerate(["first.txt", os.fsdecode(b"caf\xe9.txt"), "last.txt"], start=1):
            fill(run.copy, {name: "mine\n"})
            wait_until(lambda count=count: len(run.read()["editedByYou"]) == count)

    def test_the_review_follows_by_itself_also_into_a_new_folder(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["true"])

        for path in ("a.txt", "new/c.txt", "new/d.txt"):
            fill(run.copy, {path: "mine\n"})
            wait_until(lambda path=path: path in run.read()["editedByYou"])

        assert run.read()["checks"][0]["passed"] is None
        assert "The checks have not run on your changes" in run.page()

    def test_accept_asks_once_unless_the_page_has_shown_it(self, memory_rig):
        run = Run.reviewed(memory_rig, TWO_FILES)
        fill(run.copy, {"a.txt": "mine\n"})
        wait_until(lambda: run.read()["editedByYou"])

        assert refusal(run.post("accept", seen="an older result")) == (409, "confirmation_required")
        assert run.must("accept")["state"] == "accepted"

    @pytest.mark.parametrize("path", ["junk/b.txt", "saved-as.txt"])
    def test_a_file_that_is_saved_while_the_checks_run_again_stays(self, memory_rig, tmp_path, path):
        wait = (
            f"if grep -q mine a.txt; then touch {tmp_path}/began; until test -e {tmp_path}/go; do sleep .05; done; fi"
        )
        run = Run.reviewed(memory_rig, TWO_FILES, checks=[wait])
        copy = run.copy
        run.must("edit", path="a.txt", text="mine\n")
        wait_until((tmp_path / "began").exists)

        fill(copy, {path: "saved meanwhile"})
        (tmp_path / "go").touch()

        assert run.reaches("review")["checks"][0]["passed"] is None
        assert run.file(path).text == "saved meanwhile"

    def test_a_lock_file_is_no_ones_work(self, memory_rig):
        run = Run.reviewed(memory_rig, "touch a.docx '~$a.docx' '.~lock.a.docx#'")

        assert (run.changed, run.warnings.keys()) == ({"a.docx": "added"}, {"no_telling_check"})


class TestClashes:
    @pytest.mark.parametrize(
        ("keep", "kept", "other", "where"),
        [("mine", b"\0mine", b"\0agent", "agents"), ("agents", b"\0agent", b"\0mine", "before")],
    )
    def test_one_side_is_kept_with_no_agent_and_the_other_downloads(
        self, memory_rig, workspace, keep, kept, other, where
    ):
        fill(workspace, {"a.docx": b"\0first"})
        run = Run.reviewed(memory_rig, r"printf '\0agent' > a.docx; touch b.txt")
        fill(workspace, {"a.docx": b"\0mine"})
        memory_rig.model.reset()
        assert refusal(run.post("accept")) == (409, "conflict")
        assert "Keep mine" in run.page()

        run.must("settle", path="a.docx", keep=keep)
        run.must("accept")

        assert ((workspace / "a.docx").read_bytes(), names_in(workspace)) == (kept, ["a.docx", "b.txt"])
        assert (version(run, "a.docx", where).content, memory_rig.model.asked) == (other, [])

    def test_corrections_in_the_copy_can_be_had_after_the_folders_file_is_kept(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES)
        run.must("edit", path="a.txt", text="corrected")
        fill(workspace, {"a.txt": "in the folder"})

        run.must("settle", path="a.txt", keep="mine")

        assert version(run, "a.txt", "agents").text == "corrected"


class TestLeavingOut:
    def test_only_the_named_files_arrive_and_the_rest_download(self, memory_rig, workspace):
        fill(workspace, {"old.txt": "a file that was renamed"})
        run = Run.reviewed(memory_rig, f"{TWO_FILES}; mv old.txt new.txt")

        accepted = run.must("accept", paths=["a.txt"])

        assert names_in(workspace) == ["a.txt", "old.txt"]
        assert (accepted["leftOut"], run.changed) == (["junk/b.txt", "new.txt"], {"a.txt": "added"})
        assert run.file("junk/b.txt").text == "junk\n"
        run.must("undo")
        assert names_in(workspace) == ["old.txt"]

    def test_the_reviews_ticks_count_and_the_checks_run_on_what_is_kept(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["ls"])
        run.must("tick-file", path="junk/b.txt", ticked=False)

        run.post("accept")

        assert run.reaches("accepted")["checks"][0]["output"] == "a.txt"
        assert names_in(workspace) == ["a.txt"]

    def test_if_the_checks_need_a_file_it_is_back_in_the_review(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["test -f junk/b.txt"])

        run.post("accept", paths=["a.txt"])

        assert "without junk/b.txt" in run.reaches("review")["reason"]
        assert (list(run.changed), names_in(workspace)) == (["a.txt", "junk/b.txt"], [])
        run.post("accept")
        run.reaches("accepted")
        assert names_in(workspace) == ["a.txt", "junk"]

    def test_it_is_back_as_the_agent_left_it_even_if_the_folder_has_changed_it_too(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["grep -q junk junk/b.txt"])
        fill(workspace, {"junk/b.txt": "mine\n"})

        run.post("accept", paths=["a.txt"])

        run.reaches("review")
        assert (run.file("junk/b.txt").text, refusal(run.post("accept"))) == ("junk\n", (409, "conflict"))

    def test_it_is_back_after_a_clash_and_after_a_pause(self, memory_rig, workspace):
        run = Run.reviewed(memory_rig, TWO_FILES, checks=["test -f junk/b.txt || sleep 60"], checkFirst=False)
        fill(workspace, {"a.txt": "mine"})
        assert refusal(run.post("accept", paths=["a.txt"])) == (409, "conflict")
        assert list(run.changed) == ["a.txt", "junk/b.txt"]
        (workspace / "a.txt").unlink()

        run.post("accept", paths=["a.txt"])
        run.must("pause")

        assert list(run.changed) == ["a.txt", "junk/b.txt"]

    @pytest.mark.parametrize("paths", [[], ["absent.txt"], ["a.txt", "junk"]])
    def test_paths_must_be_changed_files(self, memory_rig, paths):
        assert refusal(Run.reviewed(memory_rig, TWO_FILES).post("accept", paths=paths)) == (400, "invalid_payload")


class TestAcceptingAnyway:
    def test_a_paused_run_is_accepted_and_the_record_says_so(self, memory_rig, workspace):
        run = paused(memory_rig)
        assert refusal(run.post("accept")) == (409, "wrong_state")

        assert run.must("accept", anyway=True)["acceptedAnyway"] is True

        assert (names_in(workspace), run.is_ticked) == (["a.txt"], True)
        assert "with a failed check" in run.page()

    def test_a_check_that_had_passed_must_still_pass_on_the_merged_work(self, memory_rig, workspace):
        memory_rig.model.says(Step(shell="touch a.txt"), "Done.")
        run = Run.start(memory_rig, place="copy", checks=["false", "test ! -e veto"])
        run.reaches("paused")
        fill(workspace, {"veto": ""})

        run.post("accept", anyway=True)

        run.reaches("review")
        assert names_in(workspace) == ["veto"]

    def test_it_says_nothing_of_work_that_passed(self, memory_rig):
        assert (
            Run.reviewed(memory_rig, TWO_FILES, checks=["true"]).must("accept", anyway=True)["acceptedAnyway"] is False
        )

    def test_a_run_whose_set_up_failed_has_nothing_to_accept(self, memory_rig):
        run = Run.start(memory_rig, place="copy", setup="false")
        run.reaches("failed")

        assert refusal(run.post("accept", anyway=True)) == (409, "wrong_state")
