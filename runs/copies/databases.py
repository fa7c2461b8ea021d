"""A SQLite database may keep a part of itself in side files. They make sense only together with that very database."""

from collections.abc import Container

# The last holds no data, and changes whenever the database is merely read.
SIDE_ENDINGS = ("-wal", "-journal", "-shm")


def database_of(path: str, among: Container[str]) -> str | None:
    """The file that this one is a side file of, if it is one."""
    database = path.rpartition("-")[0]
    return database if path.endswith(SIDE_ENDINGS) and database in among else None


def with_side_files(database: str) -> list[str]:
    return [database, *(f"{database}{ending}" for ending in SIDE_ENDINGS)]


def files_with_data(database: str) -> list[str]:
    return with_side_files(database)[:-1]
