"""The file itself: bounded reads, the lock, and replacing it without losing another program's write."""

import stat
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import WriteFailed
from core.files import staged, sync_to_disk
from missions.errors import StoreUnreadable

MAX_BYTES = 64 * 2**20
LOCK_WAIT_SECONDS = 10
# File times are coarse, so two quick writes can leave the same ones.
STAMP_TRUSTED_AFTER_NANOSECONDS = 2 * 10**9

Stamp = tuple[int, int, int, int]


class StoreFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Our own threads queue here, in turn, and never poll for the file lock among themselves.
        self._writers = threading.Lock()

    def trusted_stamp(self) -> Stamp | None:
        """What identifies the content without reading it, once the file has been still for a while."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        if time.time_ns() - status.st_ctime_ns < STAMP_TRUSTED_AFTER_NANOSECONDS:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def read(self) -> bytes | None:
        """The content, or `None` where there is no file."""
        try:
            status = self.path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise StoreUnreadable("is not a regular file")
            if status.st_size > MAX_BYTES:
                raise StoreUnreadable(f"is larger than {MAX_BYTES // 2**20} MiB")
            return self.path.read_bytes()
        except FileNotFoundError:
            if self.path.is_symlink():
                raise StoreUnreadable(f"is a link to {self.path.readlink()}, which is gone") from None
            return None
        except OSError as error:
            raise StoreUnreadable(f"cannot be opened ({error.strerror})") from None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the write lock. Whatever the disk refuses meanwhile becomes `WriteFailed`."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(f"{self.path}.lock")
            with self._writers, lock.acquire(timeout=LOCK_WAIT_SECONDS, poll_interval=0.01):
                yield
        except Timeout:
            raise WriteFailed("Another program is holding missions.json.lock; close it, then try again.") from None
        except OSError as error:
            raise WriteFailed(
                f"missions.json could not be written ({error.strerror}) and is unchanged; fix that, then try again."
            ) from None

    def replace(self, data: bytes, *, expected: bytes | None) -> bool:
        """Swap in `data`, unless the file no longer holds `expected`. Call it while `locked`."""
        if len(data) > MAX_BYTES:
            raise WriteFailed(f"missions.json would pass {MAX_BYTES // 2**20} MiB; remove old missions first.")
        target = self.path.resolve()
        with staged(target, data) as temporary:
            with suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            if self.read() != expected:
                return False
            temporary.replace(target)
        # The write has happened by now, so a folder that cannot be synced must not report a failure.
        with suppress(OSError):
            sync_to_disk(target.parent)
        return True

    def swap_aside(self, data: bytes, *, suffix: str) -> str:
        """Put `data` in place of a bad file, which stays beside it. Returns that file's new name."""
        # A link whose target has gone is itself the bad file.
        target = self.path.resolve() if self.path.exists() else self.path
        aside = target.with_name(f"{target.name}.{suffix}")
        with staged(target, data) as temporary:
            if target.is_file():
                temporary.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IRUSR)
            target.rename(aside)
            try:
                temporary.replace(target)
            except OSError:
                aside.rename(target)
                raise
        return aside.name
