"""A child process: started from an argv list, read by whole lines, and ended with all its descendants."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agents import background
from agents.failures import TurnFailure
from agents.processes import family
from agents.processes.environment import child_environment

LONGEST_LINE = 64 * 2**20
STDERR_KEPT = 4000
WATCH_SECONDS = 0.5

Message = dict[str, Any]


class Child:
    def __init__(self, process: asyncio.subprocess.Process, relatives: family.Family) -> None:
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self.family = relatives
        self._process, self._stdin, self._stdout = process, process.stdin, process.stdout
        self._stderr_tail = b""
        self._stderr_reader = background.spawn(self._keep_tail(process.stderr))
        self._watcher = background.spawn(self._watch())

    @classmethod
    async def start(cls, argv: Sequence[str | Path], *, cwd: Path, env: Mapping[str, str] | None = None) -> "Child":
        relatives = family.Family()
        pipe = asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(
                *argv,
                cwd=cwd,
                env={**child_environment(), **(env or {}), family.MARK: relatives.mark},
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                limit=LONGEST_LINE,
                # Ctrl-C in our terminal must reach only us, so that we end the child in order.
                start_new_session=True,
            )
        except OSError as error:
            raise TurnFailure(f"{Path(argv[0]).name} could not be started: {error}.") from None
        relatives.adopt(process.pid)
        return cls(process, relatives)

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    @property
    def stderr(self) -> str:
        """The end of what it has written there."""
        return self._stderr_tail.decode(errors="replace")

    def send(self, message: Message) -> None:
        if not self._stdin.is_closing():
            self._stdin.write(json.dumps(message).encode() + b"\n")

    def close_input(self) -> None:
        self._stdin.close()

    def give_way(self) -> None:
        """Let the server have the processor first."""
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)

    async def lines(self) -> AsyncIterator[str]:
        try:
            async for line in self._stdout:
                yield line.decode(errors="replace")
        except ValueError:
            raise TurnFailure(f"The program wrote a line of more than {LONGEST_LINE // 2**20} MiB.") from None

    async def messages(self) -> AsyncIterator[Message]:
        """Each line of output that is a JSON object."""
        async for line in self.lines():
            with suppress(json.JSONDecodeError):
                if isinstance(message := json.loads(line), dict):
                    yield message

    async def output(self, *, keep: int) -> str:
        """Read to the end, and give the last `keep` bytes."""
        tail = bytearray()
        while data := await self._stdout.read(2**16):
            tail += data
            del tail[:-keep]
        return tail.decode(errors="replace")

    async def exits_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), seconds)
            await asyncio.wait([self._stderr_reader], timeout=seconds)
        return self.exit_code is not None

    async def end(self) -> None:
        self._watcher.cancel()
        await asyncio.to_thread(self.family.note_descendants)
        self.close_input()
        await family.end(self.family.members)

    async def _keep_tail(self, stream: asyncio.StreamReader) -> None:
        while data := await stream.read(2**16):
            self._stderr_tail = (self._stderr_tail + data)[-STDERR_KEPT:]

    async def _watch(self) -> None:
        while self.exit_code is None:
            await asyncio.sleep(WATCH_SECONDS)
            await asyncio.to_thread(self.family.note_descendants)
        # A descendant that holds the pipes would keep their reader waiting for ever.
        await family.end(self.family.members)


@asynccontextmanager
async def running(
    argv: Sequence[str | Path], *, cwd: Path, env: Mapping[str, str] | None = None
) -> AsyncIterator[Child]:
    child = await Child.start(argv, cwd=cwd, env=env)
    try:
        yield child
    finally:
        await background.uninterrupted(child.end())


@dataclass(frozen=True)
class Ended:
    # `None` where it ran out of time.
    exit_code: int | None
    stdout: str
    stderr: str


async def run(
    argv: Sequence[str | Path],
    *,
    seconds: float,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    keep: int = 2**16,
) -> Ended:
    """Run a program to its end, or for `seconds`, and keep the last `keep` bytes of its output."""
    async with running(argv, cwd=cwd or Path.home(), env=env) as child:
        child.close_input()
        output = background.spawn(child.output(keep=keep))
        await child.exits_within(seconds)
        exit_code = child.exit_code
    return Ended(exit_code, await output, child.stderr)
