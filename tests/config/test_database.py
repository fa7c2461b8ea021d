import sqlite3
from contextlib import closing

import pytest

NAME = "mission-control.sqlite3"


def garbled(data):
    return b"not a database " * 100


def read_only(data):
    # SQLite will not write a file that names a later format here. Unlike a file's mode, that binds root too.
    return data[:18] + b"\x03" + data[19:]


@pytest.mark.parametrize(("spoil", "way_on"), [(garbled, "to another folder"), (read_only, "you may write to it")])
def test_unusable_database_is_explained_and_kept(own_server, spoil, way_on):
    server = own_server()
    server.state.mkdir()
    with closing(sqlite3.connect(file := server.state / NAME)) as database:
        database.execute("CREATE TABLE anything (at_all)")
    file.write_bytes(spoilt := spoil(file.read_bytes()))

    serve, doctor = server.run("serve", "--no-browser", "--port", "0"), server.run("doctor")

    assert serve.returncode == 1
    assert serve.stderr.count("\n") == 1
    assert way_on in serve.stderr
    assert doctor.returncode == 1
    assert way_on in doctor.stdout
    assert file.read_bytes() == spoilt


def test_database_is_backed_up_before_a_migration_and_only_then(own_server):
    server = own_server()
    server.state.mkdir()
    server.run("migrate", "missions", "0001")
    assert not (server.state / "database-backups").exists()

    server.start().stop()
    server.start()

    (backup,) = server.state.glob("database-backups/*.sqlite3")
    assert server.sql("SELECT name FROM django_migrations WHERE app = 'missions'", backup) == [("0001_initial",)]
    assert "Database: sound" in server.run("doctor").stdout
