"""The only code that touches `missions.json`."""

import hashlib
from functools import cache

from django.conf import settings

from missions.store.backups import Backups
from missions.store.repository import FileRepository


@cache
def file_repository(*, keep_backups: bool = True) -> FileRepository:
    # A folder for each file, so that trying the app on a copy never pushes out the real backups.
    folder = settings.STATE_DIR / "backups" / hashlib.sha256(bytes(settings.HERMES_HOME.resolve())).hexdigest()[:10]
    return FileRepository(settings.MISSIONS_FILE, Backups(folder), keep_backups=keep_backups)
