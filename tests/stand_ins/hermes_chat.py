"""Stands in for `hermes --version` and `hermes chat -Q`."""

import sys
from pathlib import Path

from brain import Agent, ProviderError, linger_if_told, option
from hermes_state import Stored, configured_model, tools_for


class Quiet(Agent):
    yolo = True

    def begin(self, thought):
        sys.stdout.write(f"┌─ Reasoning ─┐\n{thought}\n")

    def use_tool(self, step):
        return self.run_shell(step["shell"])


def chat():
    try:
        stored = Stored(option("--resume"), cwd=Path.cwd().as_posix(), source=option("--source") or "cli")
        stored.history.append(["user", sys.argv[-1].removeprefix("--query=")])
        request = {"model": option("--model") or configured_model(), "tools": tools_for(option("-t"))}
        sys.stdout.write(Quiet().work(stored.history, images=sys.argv.count("--image"), **request))
    except (LookupError, ProviderError) as error:
        sys.stdout.write("Session not found" if isinstance(error, LookupError) else f"Error: {error}")
        sys.exit(1)
    stored.save()
    sys.stderr.write(f"\nsession_id: {stored.id}\n")
    linger_if_told()


if "--version" in sys.argv:
    sys.stdout.write("Hermes Agent v0.19.0\n")
else:
    chat()
