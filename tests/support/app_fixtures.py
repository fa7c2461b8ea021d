"""Fixtures for the tests that run in one process."""

import logging

import pytest
from django.core.management import call_command

from agents.drivers import DRIVERS
from agents.health import MONITORS, Monitor
from config.server import lifecycle
from runs.actions.following import FOLLOWED
from tests.support.app import App
from tests.support.memory_driver import MemoryDriver
from tests.support.model.script import Script
from tests.support.rig import Rig


@pytest.fixture(scope="session")
def shared_app(django_db_blocker):
    """It uses the scratch state folder's own database file, since the app reaches that from several threads."""
    with django_db_blocker.unblock():
        call_command("migrate", verbosity=0)
    return App()


@pytest.fixture
def app(shared_app, django_db_blocker, caplog):
    """Mission Control in admin mode, with no missions and no agents. A test fails if it makes it log a fault."""
    with django_db_blocker.unblock():
        shared_app.reset()
        yield shared_app
        shared_app.stop_all_work()
        shared_app.finish_requests()
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR and record.exc_info]
    assert faults == []


@pytest.fixture
def seeded_app(app):
    app.use_sample("older-dashboard")
    return app


@pytest.fixture
def memory_rig(app, workspace, monkeypatch):
    """The same, with a driver in memory for each agent."""
    script = Script()
    for slug, real in list(DRIVERS.items()):
        monkeypatch.setitem(DRIVERS, slug, driver := MemoryDriver(real.agent, script, real.takes))
        monkeypatch.setitem(MONITORS, slug, Monitor(driver))
    app.on_loop(lifecycle.watchers_start())
    yield Rig(app, script, "hermes", workspace)
    app.on_loop(lifecycle.watchers_stop())
    app.on_loop(FOLLOWED.cancel_all())
    app.stop_all_work()
    script.reset()
