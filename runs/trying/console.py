"""A command of the operator's, whose output can be watched. `output` and `is_running` are safe from any thread."""

import asyncio

from core.processes.child import Child, ChildFailed, running
from core.redaction import redact
from runs.limits import RUN_LIMITS
from runs.trying.launch import Launch


class Console:
    def __init__(self, command: str) -> None:
        self.command = command
        self.is_running = True
        self.passed = False
        self.child: Child | None = None
        self._tail = b""
        self._ending = ""

    @property
    def output(self) -> str:
        text = redact(self._tail.decode(errors="replace")).rstrip()[-RUN_LIMITS.console_output :]
        return f"{text}\n{self._ending}".strip("\n")

    async def run(self, launch: Launch, *, seconds: float | None = None) -> None:
        ending = "[It was stopped.]"
        try:
            async with (
                asyncio.timeout(seconds),
                running(launch.argv, cwd=launch.folder, env=launch.variables, confinement=launch.confinement) as child,
            ):
                self.child = child
                child.close_input()
                async for chunk in child.chunks():
                    # More is kept than is shown, since cutting first could hide the start by which a key is masked.
                    self._tail = (self._tail + chunk)[-2 * RUN_LIMITS.console_output :]
                while not await child.exits_within(1):
                    pass
            self.passed = child.exit_code == 0
            # Only a confinement that fails to start writes to the other stream.
            ending = "" if self.passed else f"{child.stderr}[Exit code {child.exit_code}]"
        except TimeoutError:
            ending = f"[It was stopped after {seconds:g} seconds.]"
        except ChildFailed as failure:
            ending = f"[{failure}]"
        finally:
            self._ending = ending
            self.is_running = False
