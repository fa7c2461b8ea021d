"""The real settings, pointed away from the folders of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="mission-control-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(
    HERMES_HOME=f"{_scratch}/hermes",
    MISSION_CONTROL_HOME=f"{_scratch}/state",
    MISSION_CONTROL_DOCUMENTS=f"{_scratch}/documents",
    HERMES_DASHBOARD_ADMIN="1",
    # Naming the agents stops the search, so no test can reach one that is installed here.
    MISSION_CONTROL_HERMES_BIN=f"{_scratch}/no-hermes",
    MISSION_CONTROL_CLAUDE_BIN=f"{_scratch}/no-claude",
    TZ="UTC",
)

from config.settings import *  # noqa: E402, F403
from config.settings import HERMES_HOME, STATE_DIR  # noqa: E402

HERMES_HOME.mkdir()
STATE_DIR.mkdir()
