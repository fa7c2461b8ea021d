"""Completing, creating and proposing the operator's folders."""

import errno
import os
from pathlib import Path

import pytest

from core.folders import LONGEST_PROPOSED_NAME, MOST_COMPLETIONS, folder_create, folder_proposed_for, path_as_typed
from tests.support.http import refusal

FOLDERS = "/__folders"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("Projects/guide", "Projects/Garden", "Projects/.git", "Projects/cafe\u0301", "photos"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "Projects/goals.txt").write_text("Mine")
    return tmp_path


def look_up(app, path):
    return app.operator.get(FOLDERS, params={"path": path}).json()


def create(app, path):
    return app.operator.post(FOLDERS, json={"path": path})


@pytest.mark.parametrize(
    ("typed", "found", "completions"),
    [
        ("", "partial", ["~/photos/", "~/Projects/"]),
        ("~", "folder", ["~/photos/", "~/Projects/"]),
        ("pro", "partial", ["~/Projects/"]),
        ("~/Projects/g", "missing", ["~/Projects/Garden/", "~/Projects/guide/"]),
        (' "~/Projects/guide" ', "folder", ["~/Projects/guide/"]),
        ("~/Projects/", "folder", ["~/Projects/cafe\u0301/", "~/Projects/Garden/", "~/Projects/guide/"]),
        ("~/projects/GU", "missing", ["~/Projects/guide/"]),
        ("~/Projects/.g", "missing", ["~/Projects/.git/"]),
        ("~/Projects/goals.txt", "file", []),
        ("~/Projects/goals.txt/below", "file", []),
        ("~/no/such/folder", "missing", []),
        pytest.param("~/" + "x" * 300, "missing", [], id="too long"),
    ],
)
def test_lookup_says_what_is_there_and_what_it_may_become(app, typed, found, completions):
    assert look_up(app, typed) == {"ok": True, "found": found, "completions": completions, "hasMore": False}


def test_typed_accent_matches_one_that_is_stored_apart_from_its_letter(app):
    assert look_up(app, "~/Projects/caf\u00e9")["completions"] == ["~/Projects/cafe\u0301/"]


def test_name_that_cannot_be_typed_is_not_offered(app, home):
    for name in ("line\nbreak", os.fsdecode(b"latin-\xe9"), "lake"):
        (home / "photos" / name).mkdir()

    assert look_up(app, f"{home}/photos/l")["completions"] == [f"{home}/photos/lake/"]


def test_long_list_is_cut_and_says_so(app, home):
    for number in range(MOST_COMPLETIONS + 1):
        (home / "photos" / f"{number:02}").mkdir()

    answer = look_up(app, "~/photos/")

    assert answer["completions"] == [f"~/photos/{number:02}/" for number in range(MOST_COMPLETIONS)]
    assert answer["hasMore"]


def test_only_the_operator_looks_or_creates(app, home):
    for client in (app.visitor, app.agent):
        assert client.get(FOLDERS, params={"path": "~/"}).status_code == 403
        assert client.post(FOLDERS, json={"path": "~/new"}).status_code == 403
    assert not (home / "new").exists()


def test_folder_is_created_with_its_parents_and_a_second_time_is_harmless(app, home):
    made = home / "Missions/Töpfern 101"

    assert create(app, "'~/Missions/Töpfern 101/'").json()["path"] == str(made)
    (made / "notes.md").write_text("Mine")

    assert create(app, str(made)).json()["path"] == str(made)
    assert (made / "notes.md").read_text() == "Mine"


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("new/folder", "Give a full path"),
        ("~/Projects/goals.txt", "A file is in the way"),
        ("~/Projects/goals.txt/below", "A file is in the way"),
        ("~/new/line\nbreak", "line breaks"),
        pytest.param("~/new/" + "é" * 128, "too long", id="long name"),
        pytest.param("~" + "/new" * 101, "too long", id="many levels"),
    ],
)
def test_bad_path_is_refused_and_leaves_nothing_behind(app, home, monkeypatch, path, problem):
    monkeypatch.chdir(home)
    before = set(home.rglob("*"))

    answer = create(app, path)

    assert refusal(answer) == (400, "invalid_payload")
    assert problem in answer.json()["fields"]["path"]
    assert set(home.rglob("*")) == before


@pytest.mark.parametrize(("code", "advice"), [(errno.EACCES, "not allowed"), (errno.ENOSPC, "free some space")])
def test_refusal_by_the_system_says_what_to_do(app, home, monkeypatch, code, advice):
    mkdir = Path.mkdir

    def refusing(path, *arguments, **options):
        if path == home / "new":
            raise OSError(code, os.strerror(code))
        mkdir(path, *arguments, **options)

    monkeypatch.setattr(Path, "mkdir", refusing)

    assert advice in create(app, "~/new").json()["error"]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Run Mum\u2019s pottery workshop!", "run-mums-pottery-workshop"),
        ("../../etc", "etc"),
        ("हिंदी सीखें", "हिंदी-सीखें"),
        ("❤️ ?", "mission"),
        ("pottery " * 20, "-".join(["pottery"] * 6)),
        ("陶" * 200, "陶" * LONGEST_PROPOSED_NAME),
    ],
    ids=["words", "dots", "marks", "no letters", "many words", "one long word"],
)
def test_proposal_is_named_after_the_title_and_creates_nothing(home, title, name):
    assert folder_proposed_for(title) == home / "Missions" / name
    assert not (home / "Missions").exists()


def test_proposal_is_never_something_that_is_there(home):
    folder_create(path=folder_proposed_for("Guide"))
    (home / "Missions/guide-2").symlink_to(home / "gone")

    assert folder_proposed_for("Guide") == home / "Missions/guide-3"


def test_only_a_path_in_the_home_folder_is_written_with_a_tilde(home):
    assert path_as_typed(home / "Missions/guide") == "~/Missions/guide"
    assert path_as_typed(home.parent / "other") == str(home.parent / "other")
