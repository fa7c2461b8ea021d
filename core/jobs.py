"""The one way to own work that outlives the request which began it: a turn, a planning, a graph's build or a run.

A job ends by returning or by being cancelled, and a shutdown simply cancels them all. Whatever a job leaves marked
as under way in the database is put right by its kind's `recover`, after a shutdown and at each start.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, TypeVar
from uuid import UUID

from core import background

State = TypeVar("State")


async def _nothing_to_do() -> None:
    pass


class Jobs(Generic[State]):
    """The jobs of one kind, by the id of what each works on. `State` is what a job shows of itself meanwhile.

    `get`, `states` and `in` are safe from any thread. Use the rest on the server's loop.
    """

    def __init__(self, *, recover: Callable[[], Awaitable[None]] = _nothing_to_do) -> None:
        self.recover = recover
        self._jobs: dict[UUID, tuple[asyncio.Task[None], State]] = {}

    def __contains__(self, key: UUID) -> bool:
        return key in self._jobs

    def get(self, key: UUID) -> State | None:
        job = self._jobs.get(key)
        return job[1] if job else None

    def states(self) -> dict[UUID, State]:
        return {key: state for key, (_, state) in self._jobs.copy().items()}

    def start(self, key: UUID, work: Coroutine[Any, Any, None], state: State) -> asyncio.Task[None]:
        assert key not in self._jobs
        task = background.spawn(work)
        self._jobs[key] = (task, state)
        task.add_done_callback(lambda _: self._jobs.pop(key))
        return task

    async def wait(self, key: UUID, *, seconds: float | None = None) -> None:
        if job := self._jobs.get(key):
            await asyncio.wait([job[0]], timeout=seconds)

    async def cancel(self, key: UUID) -> bool:
        """Returns once the job has ended, and says whether there was one."""
        if job := self._jobs.get(key):
            job[0].cancel()
            await self.wait(key)
        return job is not None

    async def cancel_all(self) -> None:
        await asyncio.gather(*map(self.cancel, list(self._jobs)))
