"""The server's side of a keeper: starts it, gives it its child, and hears how that child ends."""

import asyncio
import marshal
import os
import signal
import socket
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.processes.pipes import Pipes

KEEPER = Path(__file__).with_name("keeper.py")


@dataclass(frozen=True)
class KeeperLink:
    pipes: Pipes
    _reports: asyncio.StreamReader
    _orders: asyncio.StreamWriter

    @classmethod
    async def open(cls, pipes: Pipes, *, cwd: Path, environment: Mapping[str, str]) -> "KeeperLink":
        ours, theirs = socket.socketpair()
        with theirs:
            reports, orders = await asyncio.open_unix_connection(sock=ours)
            try:
                await asyncio.get_running_loop().subprocess_exec(
                    lambda: pipes,
                    *(sys.executable, "-I", "-S", str(KEEPER), str(theirs.fileno())),
                    cwd=cwd,
                    env=environment,
                    pass_fds=[theirs.fileno()],
                    # Besides marking the family, a new session keeps Ctrl-C in our terminal away from the child,
                    # so that we can end it in order.
                    start_new_session=True,
                )
            except BaseException:
                orders.close()
                raise
        return cls(pipes, reports, orders)

    async def start_child(self, argv: Sequence[str | Path], environment: Mapping[str, str]) -> int:
        """Gives the child's pid."""
        # On the keeper's command line, the argv would match a `pkill -f` that is meant for the child. The environment
        # is sent too, because Python adds a locale to its own.
        self._orders.write(marshal.dumps(([os.fspath(word) for word in argv], dict(environment))))
        answer = (await self._reports.readline()).decode().strip()
        if not answer.isdigit():
            raise OSError(answer or "its keeper process ended early")
        return int(answer)

    async def exit_code(self) -> int:
        with suppress(OSError, ValueError):
            return int(await self._reports.readline())
        # Only SIGKILL ends a keeper before it has reported, and then its child is ended too.
        return -signal.SIGKILL

    def close(self) -> None:
        self._orders.close()
        self.pipes.close()
