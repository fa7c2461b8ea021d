"""A child process: started from an argv list, read by whole lines, and ended with all its descendants."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core import background
from core.confinement.methods import prefix_for
from core.confinement.rules import Confinement
from core.processes import family
from core.processes.environment import child_environment
from core.processes.link import KeeperLink
from core.processes.pipes import Pipes

LONGEST_LINE = 64 * 2**20
WATCH_SECONDS = 0.5
LAST_OUTPUT_SECONDS = 0.5
KEEPER_EXIT_SECONDS = 0.01

Message = dict[str, Any]


class ChildFailed(Exception):
    """It could not be started, or its output could not be read. The message is a whole sentence."""


class Child:
    def __init__(self, keeper: KeeperLink, relatives: family.Family) -> None:
        self.family = relatives
        self.exit_code: int | None = None
        self._keeper, self._pipes = keeper, keeper.pipes
        self._pid: int | None = None
        self._exited = asyncio.Event()
        self._needs_watching = asyncio.Event()
        self._needs_watching.set()
        self._ending = asyncio.Lock()
        self._has_ended = False

    @classmethod
    async def start(
        cls,
        argv: Sequence[str | Path],
        *,
        cwd: Path,
        env: Mapping[str, str] | None = None,
        confinement: Confinement | None = None,
    ) -> "Child":
        relatives = family.Family()
        environment = {**child_environment(), **(env or {}), family.MARK: relatives.mark}
        try:
            prefix = await asyncio.to_thread(prefix_for, confinement) if confinement else []
            keeper = await KeeperLink.open(Pipes(longest_line=LONGEST_LINE), cwd=cwd, environment=environment)
            # The keeper is on record before it has a child, so a crash can leave no child that is not.
            relatives.adopt(keeper.pipes.keeper_pid)
            child = cls(keeper, relatives)
            await child._launch([*prefix, *argv], environment)
        except OSError as error:
            raise ChildFailed(f"{Path(argv[0]).name} could not be started: {error}.") from None
        return child

    @property
    def stderr(self) -> str:
        """The end of what it has written there."""
        return self._pipes.stderr_tail.decode(errors="replace")

    def send(self, message: Message) -> None:
        if not self._pipes.stdin.is_closing():
            self._pipes.stdin.write(json.dumps(message).encode() + b"\n")

    def close_input(self) -> None:
        self._pipes.stdin.close()

    def give_way(self) -> None:
        """Let the server have the processor first."""
        if self._pid and self.exit_code is None:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._pid, 19)

    def set_idle(self, is_idle: bool) -> None:
        """A child that only waits for work starts nothing, so the process table is not read for it meanwhile."""
        if is_idle and not self._exited.is_set():
            self._needs_watching.clear()
        else:
            self._needs_watching.set()

    async def lines(self) -> AsyncIterator[str]:
        try:
            async for line in self._pipes.stdout:
                yield line.decode(errors="replace")
        except ValueError:
            raise ChildFailed(f"The program wrote a line of more than {LONGEST_LINE // 2**20} MiB.") from None

    async def messages(self) -> AsyncIterator[Message]:
        """Each line of output that is a JSON object."""
        async for line in self.lines():
            with suppress(json.JSONDecodeError):
                if isinstance(message := json.loads(line), dict):
                    yield message

    async def chunks(self) -> AsyncIterator[bytes]:
        while data := await self._pipes.stdout.read(2**16):
            yield data

    async def output(self, *, keep: int) -> str:
        """Read to the end, and give the last `keep` bytes."""
        tail = bytearray()
        async for data in self.chunks():
            tail += data
            del tail[:-keep]
        return tail.decode(errors="replace")

    async def exits_within(self, seconds: float) -> bool:
        await _wait_for(self._exited, self._pipes.output_ended, seconds=seconds)
        return self.exit_code is not None

    async def end(self) -> None:
        """End it and its descendants. Whoever reads its output then comes to the end of that."""
        async with self._ending:
            if self._has_ended:
                return
            if await self._left_nothing():
                self.family.forget()
            else:
                await asyncio.to_thread(self.family.note_descendants)
                self.close_input()
                await self.family.dissolve()
            # A process that we could not find or end may hold the pipes open for ever.
            await _wait_for(self._pipes.keeper_exited, self._pipes.output_ended, seconds=LAST_OUTPUT_SECONDS)
            self._keeper.close()
            self._has_ended = True

    async def _launch(self, argv: Sequence[str | Path], environment: Mapping[str, str]) -> None:
        try:
            self._pid = await self._keeper.start_child(argv, environment)
        except BaseException:
            await background.uninterrupted(self.end())
            raise
        background.spawn(self._hear_exit())
        background.spawn(self._watch())

    async def _left_nothing(self) -> bool:
        """The usual case, in which the keeper's word saves us from searching the process table."""
        if self._exited.is_set():
            await _wait_for(self._pipes.keeper_exited, seconds=KEEPER_EXIT_SECONDS)
        return self._pipes.keeper_exit_code == 0

    async def _hear_exit(self) -> None:
        self.exit_code = await self._keeper.exit_code()
        self._exited.set()
        self._needs_watching.set()

    async def _watch(self) -> None:
        while not await _wait_for(self._exited, seconds=WATCH_SECONDS):
            await asyncio.to_thread(self.family.note_descendants)
            await self._needs_watching.wait()
        # A descendant, such as the `tee` in a script, may still be passing on the child's last words.
        await _wait_for(self._pipes.output_ended, seconds=LAST_OUTPUT_SECONDS)
        await self.end()


async def _wait_for(*events: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            for event in events:
                await event.wait()
    return all(event.is_set() for event in events)


@asynccontextmanager
async def running(
    argv: Sequence[str | Path],
    *,
    cwd: Path,
    env: Mapping[str, str] | None = None,
    confinement: Confinement | None = None,
) -> AsyncIterator[Child]:
    child = await Child.start(argv, cwd=cwd, env=env, confinement=confinement)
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
    confinement: Confinement | None = None,
    keep: int = 2**16,
) -> Ended:
    """Run a program to its end, or for `seconds`, and keep the last `keep` bytes of its output."""
    async with running(argv, cwd=cwd or Path.home(), env=env, confinement=confinement) as child:
        child.close_input()
        output = background.spawn(child.output(keep=keep))
        await child.exits_within(seconds)
        exit_code = child.exit_code
    return Ended(exit_code, await output, child.stderr)
