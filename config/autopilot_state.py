"""Autopilot's state for `status` and MCP, which read it from the database and so can change nothing."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from missions.document import Store
from runs.autopilot.selectors import AutopilotStatus, statuses


def statuses_by_mission(store: Store) -> dict[str, AutopilotStatus]:
    # No server may have made the database yet, or brought it up to date. Opening it would create it.
    if Path(str(settings.DATABASES["default"]["NAME"])).exists():
        with suppress(DatabaseError):
            return {one.mission.id: one for one in statuses(store, [mission.id for mission in store.in_progress])}
    return {}
