import subprocess

import pytest
from hypothesis import settings

from tests.support.server import Server
from tests.support.streams import TurnStream

pytest_plugins = ["tests.support.agent_fixtures", "tests.support.app_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

LIVE_FIXTURES = {
    "shared_server",
    "own_server",
    "shared_rig",
    "browser",
    "opened_to_read",
    "opened_to_change",
    "opened_with_copies",
}


def pytest_addoption(parser):
    parser.addoption("--full-stress", action="store_true", help="Run the stress tests at full size.")


def pytest_itemcollected(item):
    if LIVE_FIXTURES.intersection(item.fixturenames):
        item.add_marker("live")


@pytest.fixture(autouse=True)
def closed_streams():
    yield
    TurnStream.close_all()


@pytest.fixture
def size(pytestconfig):
    """Chooses between a stress test's quick form and its full one."""
    return lambda quick, full: full if pytestconfig.option.full_stress else quick


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("shared")).start()
    yield server
    server.stop()


@pytest.fixture
def server(shared_server):
    """A running server in admin mode, with no missions. A test fails if it makes the server log a fault."""
    shared_server.reset()
    with shared_server.logging_no_fault():
        yield shared_server


@pytest.fixture
def seeded(server):
    server.use_sample("older-dashboard")
    return server


@pytest.fixture
def own_server(tmp_path):
    """Makes servers, not yet started, that a test may configure, kill and restart."""
    servers = []

    def make(**options):
        servers.append(Server(tmp_path / str(len(servers)), **options))
        return servers[-1]

    yield make
    for server in servers:
        server.stop()


@pytest.fixture
def bystander():
    """A process that the product did not start. The test fails if it is ended."""
    with subprocess.Popen(["sleep", "120"]) as process:
        yield process
        exit_code = process.poll()
        process.kill()
    assert exit_code is None
