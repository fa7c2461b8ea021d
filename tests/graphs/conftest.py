import os

import pytest


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path_factory):
    """graphify inherits this process's environment, and must find no key, agent or home of whoever runs the tests."""
    for name in os.environ.keys() - {"TZ", "COVERAGE_PROCESS_CONFIG", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
