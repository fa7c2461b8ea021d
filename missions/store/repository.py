import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from django.utils import timezone

from core.errors import WriteFailed, WrongState
from core.files import remove_leftovers
from missions.document import Store
from missions.errors import StoreUnreadable
from missions.store import codec, reader, writer
from missions.store.backups import Backup, Backups
from missions.store.disk import MAX_BYTES, Stamp, StoreFile

WRITE_ATTEMPTS = 20

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Version:
    data: bytes | None
    reading: reader.Reading
    stamp: Stamp | None = None
    # We wrote it, so it has been upgraded too.
    is_ours: bool = False


class FileRepository:
    """Reads and changes `missions.json`. It remembers the last version, so an unchanged file is parsed once."""

    def __init__(self, path: Path, backups: Backups, *, keep_backups: bool = True) -> None:
        self.backups = backups
        self._file = StoreFile(path)
        self._keep_backups = keep_backups
        self._version: _Version | None = None
        self._version_lock = threading.RLock()

    def read(self) -> Store:
        return self._load().reading.store

    def update(self, change: Callable[[Store], Store]) -> tuple[Store, Store]:
        """Apply `change` to what is on disk now, and return the store before and after.

        `change` runs again if another program writes meanwhile. Where it returns the very store
        that it was given, nothing is written.
        """
        with self._file.locked():
            for _ in range(WRITE_ATTEMPTS):
                version = self._load()
                before = version.reading.store
                wanted = change(before)
                if wanted is before:
                    return before, before
                root, data = _encoded(version, wanted)
                with self._version_lock:
                    if self._file.replace(data, expected=version.data):
                        written = _Version(data, reader.read(root, version.reading), is_ours=True)
                        return before, self._remember(written).reading.store
        raise WriteFailed("Another program keeps rewriting missions.json; try again when it has finished.")

    def read_backup(self, backup: Backup) -> Store:
        return _read_backup(backup)[1]

    def restore(self, backup: Backup) -> str | None:
        """Put a backup in place. Returns the name that an unreadable file was set aside under."""
        data, _ = _read_backup(backup)
        with self._file.locked():
            try:
                current = self._load()
            except StoreUnreadable:
                return self._set_aside_for(data)
            if current.data and current.data.strip():
                # Not left to loading, which goes on when a backup fails: this may be the only copy.
                self.backups.keep(current.data, at=timezone.now(), sync=True)
            if not self._file.replace(data, expected=current.data):
                raise WriteFailed("Another program has just changed missions.json; look again, then restore.")
            self.back_up()
        return None

    def start_afresh(self) -> str:
        """Replace an unreadable file with an empty store. Returns the name that it was set aside under."""
        with self._file.locked():
            try:
                self._load()
            except StoreUnreadable:
                return self._set_aside_for(codec.encode({"active": None, "missions": {}}))
        raise WrongState("missions.json can be read, so it is not replaced; reload the board.")

    def back_up(self) -> None:
        """Keep the version that is on disk now, if it is a good one."""
        with suppress(StoreUnreadable):
            self._load()

    def recover(self) -> None:
        """Tidy up after a server that was killed in mid-write. Call it before serving."""
        with suppress(OSError):
            remove_leftovers(self._file.path.resolve())
        self.back_up()

    def _set_aside_for(self, data: bytes) -> str:
        name = self._file.swap_aside(data, suffix=f"unreadable-{timezone.localtime():%Y%m%d-%H%M%S-%f}")
        self.back_up()
        return name

    def _load(self) -> _Version:
        with self._version_lock:
            known, stamp = self._version, self._file.trusted_stamp()
            if known and stamp and stamp == known.stamp:
                return known
            data = self._file.read()
            if known and data == known.data:
                self._version = replace(known, stamp=stamp)
                return self._version
            if known and known.is_ours and self._keep_backups:
                with suppress(OSError):
                    self.backups.pin_newest()
            root = None if data is None else codec.decode(data)
            if data is not None and root is None and self.newest_backup_holds_missions():
                raise StoreUnreadable("is blank, though it held missions (an editor may be in mid-save)")
            version = _Version(data, reader.read(root or {}, known.reading if known else None), stamp)
            return self._remember(version, back_up=root is not None)

    def _remember(self, version: _Version, *, back_up: bool = True) -> _Version:
        self._version = version
        if back_up and self._keep_backups and version.data:
            try:
                self.backups.keep(version.data, at=timezone.now())
            except OSError as error:
                logger.warning("Could not back up missions.json: %s", error.strerror)
        return version

    def newest_backup_holds_missions(self) -> bool:
        for backup in self.backups.newest_first():
            with suppress(WrongState):
                return bool(self.read_backup(backup).missions)
        return False


def _encoded(version: _Version, wanted: Store) -> tuple[codec.JsonObject, bytes]:
    """Near the size limit, we leave out first the indentation and then the upgrade, so that deleting always works."""
    root = writer.merge(version.reading, wanted, upgrade=not version.is_ours)
    for compact in (False, True):
        if len(data := codec.encode(root, compact=compact)) <= MAX_BYTES:
            return root, data
    root = writer.merge(version.reading, wanted, upgrade=False)
    return root, codec.encode(root, compact=True)


def _read_backup(backup: Backup) -> tuple[bytes, Store]:
    with suppress(OSError, StoreUnreadable):
        data = backup.path.read_bytes()
        if (root := codec.decode(data)) is not None:
            return data, reader.read(root).store
    raise WrongState("That backup is damaged; choose another.")
