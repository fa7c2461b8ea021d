"""Keeps a run's result going as an app, while the operator tries it. Call the async ones on the server's loop."""

import asyncio
import time
from contextlib import ExitStack, suppress
from http import HTTPStatus
from pathlib import Path
from uuid import UUID

import psutil

from core import background, live
from core.errors import Conflict, Refusal
from core.jobs import Jobs
from runs import selectors
from runs.copies.copy import FOR_THE_APP
from runs.copies.store import SnapshotStore
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.ports import port_for
from runs.records import lock_of
from runs.trying.console import Console
from runs.trying.doorway import Doorway, Visit, relay
from runs.trying.launch import launch_for, require_tryable
from runs.trying.site import Site

NOT_ANSWERING = "The app does not answer. Its log, on the run's page, may say why."
LOOK_EVERY = 0.1

APPS: Jobs["App"] = Jobs()


class App:
    """It is started again whenever the result changes. While the run is at work it stands aside, to free the port."""

    def __init__(self, run_id: UUID, command: str) -> None:
        self.command = command
        self.console: Console | None = None
        self.doorway = Doorway(self._answer)
        self._run_id = run_id
        self._site: Site | None = None
        self.port = 0
        self._process: asyncio.Task[None] | None = None
        # The result that it shows. It is empty while it stands aside.
        self._result = ""

    @property
    def url(self) -> str:
        return f"http://{self.doorway.address}/{self._site.first_page if self._site else ''}"

    @property
    def has_ended(self) -> bool:
        return bool(self._result and self.console and not self.console.is_running)

    async def show(self, run: Run) -> None:
        """Hold the run's lock."""
        assert run.snapshots
        await self.stand_aside()
        if self.command:
            self.port = await background.in_database(port_for, run)
            launch = await launch_for(self.command, run, purpose=FOR_THE_APP, port=self.port)
            self.console = Console(self.command)
            self._process = background.spawn(self.console.run(launch))
            self._process.add_done_callback(lambda _: live.changes.ring())
        else:
            store = SnapshotStore.of(Path(run.workspace))
            ids = run.snapshots
            self._site = await asyncio.to_thread(lambda: Site(store, store[ids.base], store[ids.result]))
        self._result = run.snapshots.result

    async def stand_aside(self) -> None:
        self._result = ""
        if self._process:
            self._process.cancel()
            await asyncio.wait([self._process])

    async def follow_its_run(self) -> None:
        """Until the run has ended, or the app has gone unused."""
        try:
            with live.changes.listening() as rung, suppress(Refusal):
                while (seconds := self._seconds_left()) > 0 and await self._keep_up():
                    with suppress(TimeoutError):
                        await asyncio.wait_for(rung.wait(), seconds)
                    rung.clear()
        finally:
            self.doorway.close()
            await background.uninterrupted(self.stand_aside())

    async def comes_up(self) -> bool:
        """Whether it listens within some seconds."""
        deadline = time.monotonic() + RUN_LIMITS.app_start_seconds
        while not self.has_ended and time.monotonic() < deadline:
            if self._result and (self._site or await _is_listening(self.port)):
                return True
            await asyncio.sleep(LOOK_EVERY)
        return False

    def _seconds_left(self) -> float:
        return self.doorway.used_at + 60 * RUN_LIMITS.app_idle_minutes - time.monotonic()

    async def _keep_up(self) -> bool:
        run = await background.in_database(selectors.run, self._run_id)
        if self._is_behind(run):
            async with lock_of(run.id):
                run = await background.in_database(selectors.run, run.id)
                if self._is_behind(run):
                    await self.show(run)
            # Autopilot passes over a run that is locked.
            live.changes.ring()
        return run.is_open

    def _is_behind(self, run: Run) -> bool:
        return bool(run.is_in_hand and run.snapshots and run.snapshots.result != self._result)

    async def _answer(self, visit: Visit) -> None:
        if not await self.comes_up():
            words = NOT_ANSWERING if self._result else "The run is at work. The app is back when that is over."
            visit.say(HTTPStatus.SERVICE_UNAVAILABLE, words)
        elif self._site:
            await self._site.answer(visit)
        else:
            await relay(visit, port=self.port)


async def app_start(*, run_id: UUID, command: str, our_host: str) -> App:
    """Without a command, the result's files are served as a site. It takes the place of the run's earlier app."""
    app = App(run_id, command)
    async with lock_of(run_id):
        run = await background.in_database(selectors.run, run_id)
        require_tryable(run)
        await APPS.cancel(run_id)
        with ExitStack() as if_refused:
            await app.doorway.open(our_host=our_host)
            if_refused.callback(app.doorway.close)
            await app.show(run)
            if_refused.pop_all()
        APPS.start(run_id, app.follow_its_run(), app).add_done_callback(lambda _: live.changes.ring())
    await app.comes_up()
    live.changes.ring()
    if app.console and app.has_ended:
        last_words = " ".join(app.console.output.splitlines()[-2:])[-300:]
        raise Conflict(f"The app ended at once. It must keep running, and listen on $PORT. {last_words}".strip())
    return app


def is_an_apps_connection(port: int) -> bool:
    """Whether the process at the other end is one of an app's. It blocks, and is safe from any thread."""
    children = [app.console.child for app in APPS.states().values() if app.console and app.console.child]
    for process in (member for child in children for member in child.family.members()):
        with suppress(psutil.Error):
            if any(connection.laddr.port == port for connection in process.net_connections("tcp")):
                return True
    return False


async def _is_listening(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection("localhost", port)
    except OSError:
        return False
    writer.close()
    return True
