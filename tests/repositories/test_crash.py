import signal

import pytest
from httpx import TransportError

from tests.support.runs import Run


@pytest.mark.only("hermes")
@pytest.mark.stand_in
@pytest.mark.parametrize("checked_out", ["main", "work"])
def test_a_commit_that_a_crash_cut_off_from_its_accept_is_taken_back(own_rig, repo, checked_out):
    rig = own_rig()
    repo("git config user.name t; git config user.email t@example.test")
    run = Run.reviewed(rig, "echo c > c.txt", branch="work")
    repo(f"git switch -q {checked_out}")
    repo.hook("post-commit", f"kill -KILL {rig.server.process.pid}")
    with pytest.raises(TransportError):
        run.post("accept")
    assert len(repo.subjects("work")) == 2

    rig.server.stop(signal.SIGKILL)
    rig.server.start()

    assert (repo.subjects("work"), repo.status, run.read()["state"]) == (["first"], "", "review")
    repo("rm .git/hooks/post-commit")
    run.must("accept")
    assert (repo("git show work:c.txt"), repo.status) == ("c", "")
