"""Serves a run's files as a site, straight from its result. No hidden file is served, and no link is followed."""

import asyncio
import mimetypes
import os
import posixpath
from http import HTTPStatus
from urllib.parse import quote, unquote

from core.errors import WrongState
from previews.kinds import BYTES, Kind, kind_of
from runs.copies.store import SnapshotStore
from runs.copies.trees import Snapshot, folders_above
from runs.review.result import SnapshotFiles
from runs.trying.doorway import Visit

INDEX = "index.html"
PIECE = 2**18


class Site:
    def __init__(self, store: SnapshotStore, base: Snapshot, result: Snapshot) -> None:
        """It opens on a page that the run changed. Its top is the highest folder with an index."""
        pages = [path for path in result.files if kind_of(path) is Kind.HTML and not _is_hidden(path)]
        if not pages:
            raise WrongState("The result has no web page to serve; give the command that starts its app.")
        changed = set(base.paths_unlike(result))
        page = min(pages, key=lambda path: (path not in changed, path.count("/"), not path.endswith(INDEX), path))
        above = ["", *(f"{folder}/" for folder in reversed(list(folders_above(page))))]
        self._top = next((folder for folder in above if f"{folder}{INDEX}" in result.files), "")
        self._files = SnapshotFiles("", store, result.id)
        self.first_page = quote(os.fsencode(page.removeprefix(self._top).removesuffix(INDEX)))

    async def answer(self, visit: Visit) -> None:
        method, _, rest = visit.first_line.decode("latin-1").partition(" ")
        asked = rest.partition(" ")[0].partition("?")[0]
        path = self._top + unquote(asked, errors="surrogateescape").removeprefix("/")
        path += INDEX if asked.endswith("/") else ""
        if method not in ("GET", "HEAD"):
            visit.say(
                HTTPStatus.METHOD_NOT_ALLOWED, "This site is only files. Its app may need a command to start it."
            )
        elif not _is_hidden(path) and await asyncio.to_thread(self._files.has, path):
            await self._send(path, visit, with_content=method == "GET")
        elif not _is_hidden(path) and await asyncio.to_thread(self._files.has, f"{path}/{INDEX}"):
            visit.begin_answer(HTTPStatus.FOUND, {"Location": f"./{quote(os.fsencode(posixpath.basename(path)))}/"})
        else:
            visit.say(HTTPStatus.NOT_FOUND, "The result has no such file.")

    async def _send(self, path: str, visit: Visit, *, with_content: bool) -> None:
        media_type = mimetypes.guess_type(f"/{path}")[0] or BYTES
        headers = {"Content-Type": media_type, "Content-Length": self._files.size(path), "Cache-Control": "no-store"}
        visit.begin_answer(HTTPStatus.OK, headers)
        with await asyncio.to_thread(self._files.open, path) as file:
            while with_content and (piece := await asyncio.to_thread(file.read, PIECE)):
                visit.writer.write(piece)
                await visit.writer.drain()


def _is_hidden(path: str) -> bool:
    return any(name.startswith(".") for name in path.split("/"))
