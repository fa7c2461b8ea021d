"""The real settings, pointed away from the folders of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="mission-control-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(HERMES_HOME=f"{_scratch}/hermes", MISSION_CONTROL_HOME=f"{_scratch}/state", TZ="UTC")

from config.settings import *  # noqa: E402, F403
