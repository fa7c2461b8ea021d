"""A child's standard streams. Unlike asyncio's own, they can be closed while some process still holds the far end."""

import asyncio
from typing import cast

STDIN, STDOUT, STDERR = range(3)
STDERR_KEPT = 4000


class Pipes(asyncio.SubprocessProtocol):
    def __init__(self, *, longest_line: int) -> None:
        self.stdout = asyncio.StreamReader(limit=longest_line)
        self.stderr_tail = b""
        self.output_ended = asyncio.Event()
        self.keeper_exited = asyncio.Event()
        self._open_outputs = {STDOUT, STDERR}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self.stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(STDIN))
        # This lets the reader pause a child that writes faster than it is read.
        self.stdout.set_transport(cast(asyncio.ReadTransport, self._transport.get_pipe_transport(STDOUT)))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == STDOUT:
            self.stdout.feed_data(data)
        else:
            self.stderr_tail = (self.stderr_tail + data)[-STDERR_KEPT:]

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == STDOUT:
            self.stdout.feed_eof()
        self._open_outputs.discard(fd)
        if not self._open_outputs:
            self.output_ended.set()

    def process_exited(self) -> None:
        self.keeper_exited.set()

    @property
    def keeper_pid(self) -> int:
        return self._transport.get_pid()

    @property
    def keeper_exit_code(self) -> int | None:
        return self._transport.get_returncode()

    def close(self) -> None:
        """Readers get what has arrived so far, and then the end of the stream."""
        # Merely closing it would wait for someone to read the rest.
        if self.stdin.get_write_buffer_size():
            self.stdin.abort()
        self._transport.close()
