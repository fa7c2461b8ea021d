"""A copy that holds something which no snapshot does is kept for some days after its run has ended."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from runs.copies.copy import KEPT, copies_folder, delete_tree, kept_copy_of
from runs.limits import RUN_LIMITS
from runs.models import Run


@dataclass(frozen=True)
class KeptCopy:
    path: str
    until: datetime


def kept_copy(run: Run) -> KeptCopy | None:
    """It reads the disk."""
    until = _kept_until(kept_copy_of(run.id)) if run.remarks.kept_copy else None
    return KeptCopy(run.remarks.kept_copy, until) if until else None


async def kept_copies_expire() -> datetime | None:
    """Gives the time at which the next one is due."""
    return await asyncio.to_thread(_delete_those_due)


def _delete_those_due() -> datetime | None:
    later = []
    for folder in copies_folder().glob(f"*{KEPT}"):
        until = _kept_until(folder)
        if until and until > timezone.now():
            later.append(until)
        else:
            delete_tree(folder)
    return min(later, default=None)


def _kept_until(folder: Path) -> datetime | None:
    try:
        since = datetime.fromtimestamp(folder.stat().st_mtime, UTC)
    except FileNotFoundError:
        return None
    return since + timedelta(days=RUN_LIMITS.days_to_keep_a_copy)
