"""Files that a program has open, and what a file has beside its bytes."""

import os
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.support.documents import fill
from tests.support.folders import names_in
from tests.support.http import refusal
from tests.support.runs import Run

READ = "SELECT * FROM orders"
ADD_A_TABLE = "CREATE TABLE notes (text)"


def in_sqlite(statement):
    return f"""python3 -c 'import sqlite3; c = sqlite3.connect("shop.db"); c.execute("{statement}"); c.close()'"""


def orders_in(database):
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [number for (number,) in connection.execute(READ)]


@pytest.fixture
def shop(workspace):
    with closing(sqlite3.connect(workspace / "shop.db", isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE orders (n); INSERT INTO orders VALUES (1)")
        yield connection


@pytest.mark.parametrize("statement", [READ, ADD_A_TABLE])
def test_open_database_is_refused_with_its_name_and_its_program(memory_rig, workspace, shop, statement):
    run = Run.reviewed(memory_rig, in_sqlite(statement))

    refused = run.post("accept")

    assert refusal(refused) == (409, "busy")
    assert "shop.db" in refused.json()["files"]
    assert psutil.Process().name() in refused.json()["error"]
    shop.execute("INSERT INTO orders VALUES (2)")
    shop.close()
    assert orders_in(workspace / "shop.db") == [1, 2]


def test_side_files_are_never_merged_apart_from_their_database(memory_rig, workspace):
    fill(workspace, {"shop.db": b"\0base", "shop.db-wal": b"\0base"})
    run = Run.reviewed(memory_rig, r"printf '\0agent' > shop.db")
    fill(workspace, {"shop.db-wal": b"\0mine"})

    refused = run.post("accept")

    assert refused.json()["files"] == ["shop.db"]
    assert (workspace / "shop.db").read_bytes() == b"\0base"


@pytest.mark.parametrize(("place", "action"), [("copy", "accept"), ("folder", "reject")])
def test_file_that_is_being_appended_to_is_not_replaced_until_it_is_closed(memory_rig, workspace, place, action):
    fill(workspace, {"log.csv": "one\n"})
    run = Run.reviewed(memory_rig, "echo two >> log.csv", place=place)

    with (workspace / "log.csv").open("a"):
        assert refusal(run.post(action)) == (409, "busy")
    with (workspace / "log.csv").open():
        run.must(action)


def test_open_file_that_the_run_did_not_touch_is_no_obstacle(memory_rig, workspace, shop):
    Run.reviewed(memory_rig, "touch made").must("accept")

    assert "made" in names_in(workspace)


def test_attributes_group_and_hard_link_stay_through_accept_and_undo(memory_rig, workspace, tmp_path):
    fill(workspace, {"tagged": "old", "linked": "old", "shared": "old"})
    os.setxattr(workspace / "tagged", "user.tag", b"red")
    os.link(workspace / "linked", tmp_path / "second name")
    group = 4242 if os.geteuid() == 0 else os.getgroups()[-1]
    os.chown(workspace / "shared", -1, group)
    run = Run.reviewed(memory_rig, "for name in *; do printf new > $name; done")

    for action, text in (("accept", "new"), ("undo", "old")):
        run.must(action)

        assert {path.read_text() for path in workspace.iterdir()} == {text}
        assert os.getxattr(workspace / "tagged", "user.tag") == b"red"
        assert (tmp_path / "second name").read_text() == text
        assert (workspace / "shared").stat().st_gid == group
