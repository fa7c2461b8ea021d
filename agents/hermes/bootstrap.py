"""Starts Hermes's gateway. This file runs in Hermes's own interpreter, and imports nothing of ours.

Hermes gives up on an approval after one minute and on a question after five, and only its config file can
change the first. Mission Control has its own limit, so it lifts those where this version of Hermes allows.
"""

import importlib
import sys
from contextlib import suppress
from functools import partial


def main(patience: int) -> None:
    entry = importlib.import_module("tui_gateway.entry")
    with suppress(ImportError):
        vars(importlib.import_module("tools.approval"))["_get_approval_timeout"] = lambda: patience
    with suppress(ImportError, KeyError):
        server = vars(importlib.import_module("tui_gateway.server"))
        if server["_block"].__defaults__ == (300,):
            server["_block"] = partial(server["_block"], timeout=patience)
    entry.main()


if __name__ == "__main__":
    main(int(sys.argv.pop()))
