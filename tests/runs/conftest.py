import pytest


@pytest.fixture(autouse=True)
def no_git_config(monkeypatch, tmp_path):
    """The git settings of whoever runs the tests could hide files, or sign commits."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
