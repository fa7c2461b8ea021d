"""A run that dd0ec07 left open goes on after the upgrade, whatever it was doing. So does a merge that it began."""

import json
import sqlite3
from contextlib import closing
from uuid import UUID

import pytest

from runs.copies.trees import PLAIN, blob_of
from tests.release import freezing
from tests.release.opened import PINNED, Opened
from tests.release.stand_ins import unstarted_rig
from tests.support.runs import Run
from tests.support.server import wait_until

pytestmark = pytest.mark.live

QUESTION = {"kind": "question", "requestId": "asked", "message": "Which?", "choices": [], "multiple": False}
# The pinned run, what that release would have stored for it at another moment, and what sets it going again.
MOMENTS = {
    "at work": ("paused_copy_run", {"state": "running"}, "resume"),
    "parked": ("paused_copy_run", {"state": "waiting"}, "resume"),
    "failed": ("paused_copy_run", {"state": "failed"}, "resume"),
    "interrupted": ("paused_copy_run", {"state": "interrupted"}, "resume"),
    "queued": ("paused_copy_run", {"state": "queued", "is_resting": 1}, "resume"),
    "waiting for its provider": (
        "paused_copy_run",
        {"state": "waiting", "is_resting": 1, "overloads": 1, "resume_at": "2200-01-01 00:00:00"},
        "wake",
    ),
    "asking": ("paused_copy_run", {"state": "needs_you", "asked": json.dumps([QUESTION])}, "answer"),
    "being set up": ("paused_copy_run", {"state": "running", "awaits_preparation": 1}, "resume"),
    "being checked": ("foundation_run", {"state": "running", "awaits_checks": 1}, "resume"),
}


@pytest.fixture
def unstarted(tmp_path):
    with unstarted_rig(tmp_path) as rig:
        freezing.thaw(PINNED / "dd0ec07" / "stored", rig.server)
        yield Opened(PINNED / "dd0ec07", rig)


def store_in(opened, name, columns):
    with closing(sqlite3.connect(opened.server.state / "mission-control.sqlite3")) as database, database:
        database.execute("UPDATE runs_autopilot SET state = 'off'")
        for column, value in columns.items():
            database.execute(f"UPDATE missions_run SET {column} = ? WHERE id = ?", (value, UUID(opened.ids[name]).hex))


@pytest.mark.parametrize("moment", MOMENTS)
def test_run_goes_on_to_its_review(unstarted, moment):
    name, columns, action = MOMENTS[moment]
    store_in(unstarted, name, columns | {"checks": "[]"})
    unstarted.model.says("Finished.")
    unstarted.server.start()
    run = Run(unstarted.rig, unstarted.ids[name])
    wait_until(lambda: run.read()["state"] != "queued")

    run.must(action, **({"requestId": "asked", "text": "That one"} if action == "answer" else {}))

    run.reaches("review")
    assert bool(unstarted.model.asked) is (moment != "being checked")


def test_merge_that_had_moved_all_its_files_is_finished(unstarted):
    run = Run(unstarted.rig, unstarted.ids["foundation_run"])
    folder = unstarted.server.folder / "work" / "piloted"
    (folder / "2.txt").write_text("arrived")
    plan = {
        "root": str(folder),
        "steps": [["2.txt", None, [PLAIN, blob_of(b"arrived")]]],
        "made": {},
        "emptied": [],
        "outcome": {"signal": "ACCEPT", "done": True, "reason": "", "columns": {}},
    }
    (journals := unstarted.server.state / "rewrites").mkdir(exist_ok=True)
    (journals / f"{run.id}.applied").write_text(json.dumps(plan))

    unstarted.server.start()

    assert run.read()["state"] == "accepted"
    assert run.is_ticked
    assert list(journals.iterdir()) == []
