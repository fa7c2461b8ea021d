"""Machines that confine in different ways, made out of this one."""

import os
import sys

from core.confinement import landlock

# Root passes every check of permissions, so a test that runs as root becomes user 1000, in a namespace of its own.
AS_ORDINARY_USER = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
# A process can be under Landlock sixteen times at most. After that neither Landlock nor bubblewrap works for it.
WITH_NOTHING_TO_CONFINE = landlock.withholding([]) * 16
ON_LINUX = sys.platform == "linux"


def break_bubblewrap(server):
    """As on Ubuntu 24.04, where it is installed and may not make a namespace. Claude Code's sandbox goes with it."""
    (folder := server.folder / "broken").mkdir()
    (folder / "bwrap").write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n")
    (folder / "bwrap").chmod(0o755)
    server.env["PATH"] = f"{folder}:{server.env['PATH']}"
