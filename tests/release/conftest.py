import pytest

from tests.release.opened import PINNED, opening


@pytest.fixture(scope="package", params=sorted(path.parent.name for path in PINNED.glob("*/shown.json")))
def release(request):
    return PINNED / request.param


@pytest.fixture(scope="package")
def opened_to_read(release, tmp_path_factory):
    with opening(release, tmp_path_factory.mktemp("read")) as opened:
        yield opened


@pytest.fixture(scope="package")
def opened_to_change(release, tmp_path_factory):
    with opening(release, tmp_path_factory.mktemp("change")) as opened:
        yield opened


@pytest.fixture
def untouched(opened_to_read):
    """For a test that changes nothing."""
    with opened_to_read.server.logging_no_fault():
        yield opened_to_read


@pytest.fixture
def in_use(opened_to_change):
    """Only the missions are put back between tests, so each test changes records that no other one needs."""
    opened_to_change.model.reset()
    opened_to_change.server.write(opened_to_change.missions_file)
    with opened_to_change.server.logging_no_fault():
        yield opened_to_change
