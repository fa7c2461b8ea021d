"""The only code that touches `missions.json`."""

from functools import cache

from django.conf import settings

from missions.store.backups import Backups
from missions.store.repository import FileRepository


@cache
def file_repository(*, keep_backups: bool = True) -> FileRepository:
    return FileRepository(settings.MISSIONS_FILE, Backups(settings.STATE_DIR / "backups"), keep_backups=keep_backups)
