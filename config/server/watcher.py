"""Notices when another program changes a file."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import watchfiles

RECHECK_SECONDS = 0.5

logger = logging.getLogger(__name__)


@contextmanager
def watching(files: list[Path], on_change: Callable[[], None]) -> Iterator[None]:
    stop = threading.Event()
    thread = threading.Thread(target=_watch, args=[files, on_change, stop], name="watcher")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _watch(files: list[Path], on_change: Callable[[], None], stop: threading.Event) -> None:
    force_polling = None
    while not stop.is_set():
        try:
            # Folders are watched, not files: an atomic replace ends a watch on the file itself.
            targets = _targets(files)
            batches = watchfiles.watch(
                *{path.parent for path in targets},
                watch_filter=lambda _, name, targets=targets: Path(name) in targets,  # type: ignore[misc]
                recursive=False,
                step=10,
                debounce=50,
                rust_timeout=int(RECHECK_SECONDS * 1000),
                yield_on_timeout=True,
                stop_event=stop,
                force_polling=force_polling,
            )
            for count, changes in enumerate(batches):
                # The first report also covers whatever happened before the watch began.
                if changes or count == 0:
                    on_change()
                if _targets(files) != targets:
                    break
        # A symlink that loops is a RuntimeError, and may be put right.
        except (FileNotFoundError, RuntimeError):
            stop.wait(RECHECK_SECONDS)
        except OSError as error:
            logger.warning("Cannot watch for file changes (%s); looking at intervals instead.", error)
            force_polling = True
            stop.wait(RECHECK_SECONDS)


def _targets(files: list[Path]) -> dict[Path, int]:
    """Each file and what it links to, with its folder's identity. It changes when a watch must move."""
    paths = {path for file in files for path in (file.parent.resolve() / file.name, file.resolve())}
    return {path: path.parent.stat().st_ino for path in paths if path.parent.is_dir()}
