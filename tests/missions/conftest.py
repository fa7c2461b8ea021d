import json

import pytest

from missions.store.backups import Backups
from missions.store.repository import FileRepository


@pytest.fixture
def path(tmp_path):
    return tmp_path / "missions.json"


@pytest.fixture
def repository(path, tmp_path):
    return FileRepository(path, Backups(tmp_path / "backups"))


@pytest.fixture
def read_mission(path, repository):
    """Reads a store that holds one mission with these fields."""

    def read(**fields):
        path.write_text(json.dumps({"active": "m", "missions": {"m": {"mini_goals": [], **fields}}}))
        return repository.read().active

    return read
