import pytest

from tests.support.folders import TEN_LINES
from tests.support.repositories import Repo


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """The operator's git settings are a test's own."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path / "home"


@pytest.fixture
def repo(workspace, home):
    return Repo.made(workspace, home, {"a.txt": TEN_LINES, "b.txt": "b\n", ".gitignore": "dist/\n*.mo\n.env\n"})
