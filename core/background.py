"""Moves work between the server's loop and its threads. `docs/architecture.md` says which helper to use when."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async

from core.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

_tasks: set[asyncio.Task[Any]] = set()
# A single thread, so that writes from the loop reach the database in the order that they were made.
_database = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    # In the request's context, Django would run the task's database calls on that request's thread, which soon ends.
    task = asyncio.create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_forget)
    return task


async def uninterrupted(work: Coroutine[Any, Any, T]) -> T:
    """Finish `work`, such as ending a process, even if the caller is cancelled meanwhile."""
    task = spawn(work)
    try:
        return await asyncio.shield(task)
    finally:
        await asyncio.wait([task])


async def to_the_end(work: Coroutine[Any, Any, T]) -> T:
    """For a request's work that must not be left half done if its caller hangs up."""
    return await asyncio.shield(spawn(work))


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For work that may wait on a file's lock, and so must not hold up the database's thread."""
    return await database_sync_to_async(function, thread_sensitive=False)(*args, **kwargs)


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(_database.submit(function, *args, **kwargs))


async def cancel_all() -> None:
    for task in _tasks:
        task.cancel()
    await asyncio.gather(*_tasks, return_exceptions=True)


def _forget(task: asyncio.Task[Any]) -> None:
    _tasks.discard(task)
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
        logger.error("Background work failed.", exc_info=error)
