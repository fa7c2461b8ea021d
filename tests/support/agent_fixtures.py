"""Tests that take a rig run on stand-ins.

With --real-agents they alone run, on the real programs. With --hermes-next their Hermes half runs, on today's Hermes.
"""

import shutil

import pytest

from tests.support.model import Model
from tests.support.rig import Programs, Rig, connect_agents, running_rig
from tests.support.server import Server

AGENTS = ("hermes", "claude-code")


def pytest_addoption(parser):
    for flag, programs, words in (
        ("--real-agents", Programs.REAL, "Drive the agents that `make agents` installed."),
        ("--hermes-next", Programs.HERMES_NEXT, "Drive the Hermes that `make test-hermes-next` installed."),
    ):
        parser.addoption(flag, dest="programs", action="store_const", const=programs, help=words)
    parser.addoption("--firefox", help="Run tests/firefox too, with the programs of conda-forge's in this folder.")


def programs_of(config):
    return config.option.programs or Programs.STAND_INS


def pytest_generate_tests(metafunc):
    if "agent" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("agent", only.args if only else AGENTS)


def pytest_collection_modifyitems(config, items):
    programs = programs_of(config)

    def is_wanted(item):
        if item.path.parent.name == "firefox":
            return bool(config.option.firefox)
        if item.get_closest_marker("hermes_next"):
            return programs is Programs.HERMES_NEXT
        if programs is Programs.STAND_INS:
            return item.path.parent.name != "real_agents"
        is_about_pages = item.path.parent.name == "browser" and not item.get_closest_marker("real_too")
        if "agent" not in item.fixturenames or is_about_pages or item.get_closest_marker("stand_in"):
            return False
        return programs is Programs.REAL or item.callspec.params["agent"] == "hermes"

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def programs(pytestconfig):
    return programs_of(pytestconfig)


@pytest.fixture(scope="session")
def shared_rig(tmp_path_factory, programs):
    with running_rig(tmp_path_factory.mktemp("rig"), programs) as rig:
        yield rig.server, rig.model


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def rig(shared_rig, agent, workspace):
    server, model = shared_rig
    model.reset()
    server.reset()
    with server.logging_no_fault():
        yield Rig(server, model, agent, workspace)
        server.stop_all_work()


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """The files of an empty database. Copying them spares a server the migrations, which are half of a first start."""
    server = Server(tmp_path_factory.mktemp("migrated")).start()
    server.stop()
    return list(server.state.glob("mission-control.sqlite3*"))


@pytest.fixture
def own_rig(own_server, agent, workspace, programs, migrated_database):
    """Makes a rig whose server a test may configure, kill and restart. `settings` lack their prefix.

    With `first_start`, there is no state folder yet.
    """
    model = Model()

    def make(*, start=True, both_agents=False, first_start=False, **settings):
        server = connect_agents(own_server(), model, programs)
        if not first_start:
            server.state.mkdir(mode=0o700)
            for file in migrated_database:
                shutil.copy(file, server.state)
        other = "CLAUDE" if agent == "hermes" else "HERMES"
        settings = settings if both_agents else {f"{other}_BIN": server.folder / "absent", **settings}
        server.env |= {f"MISSION_CONTROL_{name}": str(value) for name, value in settings.items()}
        return Rig(server.start() if start else server, model, agent, workspace)

    yield make
    model.close()
