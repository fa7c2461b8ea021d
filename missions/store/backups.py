"""Good versions of `missions.json`, kept in the state folder."""

import re
import zlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from core.errors import NotFound
from core.files import write_private

NEWEST_KEPT = 30
DAYS_KEPT = 60
PINNED_KEPT = 30

_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-[0-9a-f]{8}\.json")


@dataclass(frozen=True)
class Backup:
    path: Path
    saved_at: datetime

    @property
    def id(self) -> str:
        return self.path.stem


class Backups:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def newest_first(self) -> list[Backup]:
        names = sorted((path.name for path in self.folder.glob("*.json")), reverse=True)
        matches = filter(None, map(_NAME.fullmatch, names))
        return [Backup(self.folder / match[0], datetime.fromisoformat(match[1])) for match in matches]

    def get(self, backup_id: str) -> Backup:
        for backup in self.newest_first():
            if backup.id == backup_id:
                return backup
        raise NotFound("There is no backup with that id; list the backups again.")

    def keep(self, data: bytes, *, at: datetime, sync: bool = False) -> None:
        """Store a version, unless it is the newest already, and drop what has aged out."""
        backups = self.newest_first()
        checksum = f"{zlib.crc32(data):08x}"
        if backups and backups[0].id.endswith(checksum) and backups[0].path.read_bytes() == data:
            return
        # A clock that was set back must not make the newest version sort as an old one.
        saved_at = max(at, backups[0].saved_at + timedelta(microseconds=1)) if backups else at
        added = Backup(self.folder / f"{saved_at.astimezone(UTC):{_STAMP}}-{checksum}.json", saved_at)
        write_private(added.path, data, sync=sync)
        self._prune([added, *backups], at)

    def pin_newest(self) -> None:
        """Spare it from ageing out. Another program has replaced it, perhaps without having read it."""
        for backup in self.newest_first()[:1]:
            backup.path.with_suffix(".pinned").touch(0o600)
        for outdated in sorted(self.folder.glob("*.pinned"))[:-PINNED_KEPT]:
            outdated.unlink()

    def _prune(self, newest_first: list[Backup], at: datetime) -> None:
        zone = timezone.get_current_timezone()
        days_seen = set()
        pinned = {path.stem for path in self.folder.glob("*.pinned")}
        for position, backup in enumerate(newest_first):
            day = backup.saved_at.astimezone(zone).date()
            is_last_of_its_day = day not in days_seen and at - backup.saved_at <= timedelta(days=DAYS_KEPT)
            days_seen.add(day)
            if position >= NEWEST_KEPT and not is_last_of_its_day and backup.id not in pinned:
                backup.path.unlink(missing_ok=True)
