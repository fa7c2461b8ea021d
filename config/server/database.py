"""Keeps the database safe: it is backed up before a migration, and a fault in it is explained."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

BACKUPS_KEPT = 5


def prepare() -> None:
    _try_writing()
    # Asked first, because the command takes a while even with nothing to do.
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def back_up_before_migrating(*, plan: list[Any], **kwargs: Any) -> None:
    """Receives `pre_migrate`, so that `manage.py migrate` is covered too."""
    if not (plan and MigrationRecorder(connection).has_table()):
        return
    # A copy of a damaged database would be offered as the way back, and would push out the good ones.
    examine()
    _backups().mkdir(mode=0o700, exist_ok=True)
    unfinished = _backups() / "unfinished"
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as backup:
        connection.connection.backup(backup)
    unfinished.rename(_backups() / f"{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    for outdated in sorted(_backups().glob("*.sqlite3"))[:-BACKUPS_KEPT]:
        outdated.unlink()


def examine() -> None:
    """Raises `CommandError` for a database that is damaged or cannot be written. It reads all of it."""
    if _file().exists():
        with explaining_faults(), connection.cursor() as cursor:
            _try_writing()
            if (finding := cursor.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise DatabaseError(f"it is malformed: {finding.splitlines()[-1]}")


@contextmanager
def explaining_faults() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"The database {_file()} cannot be used ({error}). {_way_on(str(error))}") from None


def _way_on(cause: str) -> str:
    if "malformed" not in cause and "not a database" not in cause:
        return "Check that you may write to it and to its folder, and that the disk has room. Then start again."
    newest = max(_backups().glob("*.sqlite3"), default=None)
    backup = f" To go back to the newest backup, then copy {newest} in its place." if newest else ""
    return (
        "It has been left as it is, and your missions are safe in missions.json. To go on without its drafts, "
        f"conversations and runs, move {_file().name} to another folder, with its -wal and -shm files.{backup}"
    )


def _try_writing() -> None:
    """SQLite opens a read-only file without complaint, so only a write shows the fault. This one is taken back."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE write_probe (unused)")
        transaction.set_rollback(True)


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _backups() -> Path:
    return settings.STATE_DIR / "database-backups"
