"""Tests that take a rig run on stand-ins. With --real-agents they alone run, on the real programs."""

import pytest

from tests.support.model import Model
from tests.support.rig import Rig, connect_agents, running_rig

AGENTS = ("hermes", "claude-code")


def pytest_addoption(parser):
    parser.addoption("--real-agents", action="store_true", help="Drive the agents that `make agents` installed.")


def pytest_generate_tests(metafunc):
    if "agent" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("agent", only.args if only else AGENTS)


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if not config.option.real_agents:
            return item.path.parent.name != "real_agents"
        is_about_pages = item.path.parent.name == "browser"
        return "agent" in item.fixturenames and not is_about_pages and not item.get_closest_marker("stand_in")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def shared_rig(tmp_path_factory, pytestconfig):
    with running_rig(tmp_path_factory.mktemp("rig"), real=pytestconfig.option.real_agents) as rig:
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


@pytest.fixture
def own_rig(own_server, agent, workspace, pytestconfig):
    """Makes a rig whose server a test may configure, kill and restart. `settings` lack their prefix."""
    model = Model()

    def make(*, start=True, **settings):
        server = connect_agents(own_server(), model, real=pytestconfig.option.real_agents)
        other = "CLAUDE" if agent == "hermes" else "HERMES"
        settings = {f"{other}_BIN": server.folder / "absent", **settings}
        server.env |= {f"MISSION_CONTROL_{name}": str(value) for name, value in settings.items()}
        return Rig(server.start() if start else server, model, agent, workspace)

    yield make
    model.close()
