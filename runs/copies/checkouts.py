"""Where our checkouts of branches lie. A folder has one, under the name of its snapshot store."""

import asyncio
from pathlib import Path
from weakref import WeakValueDictionary

from django.conf import settings

from runs.copies.copy import delete_tree
from runs.repositories.checkout import Checkout, links_of
from runs.repositories.repository import Repository

_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def checkouts_folder() -> Path:
    return settings.STATE_DIR.resolve() / "checkouts"


def checkout_for(name: str, repository: Repository) -> Checkout:
    return Checkout(repository, checkouts_folder() / name / (repository.top.name or "root"))


def checkout_lock(name: str) -> asyncio.Lock:
    return _locks.setdefault(name, asyncio.Lock())


async def checkouts_delete() -> None:
    """Each is made again when it is next needed."""
    for home in await asyncio.to_thread(lambda: list(checkouts_folder().glob("*"))):
        async with checkout_lock(home.name):
            for folder in (*await asyncio.to_thread(links_of, home), home):
                await asyncio.to_thread(delete_tree, folder)
