"""What is worth a notification. A line holds titles only, never a command, a question or a file's content."""

from collections.abc import Iterator

from django.utils import timezone

from core.caller import Caller, Role
from core.redaction import redact
from core.text import digest_of
from inbox.needs import missions_under_way, needs_for
from missions.selectors import store_for
from runs.autopilot.selectors import statuses_for

LONGEST_TITLE = 100

_OPERATOR = Caller(Role.OPERATOR)


def news() -> dict[str, str]:
    """Each line, by a key that stays the same for as long as the line is true."""
    return {key: f"{what}: {redact(' '.join(title.split()), LONGEST_TITLE)}" for key, what, title in _items()}


def _items() -> Iterator[tuple[str, str, str]]:
    store, today = store_for(_OPERATOR), timezone.localdate()
    for need in needs_for(_OPERATOR):
        if need.is_own_goal and need.goal and need.goal.due and need.goal.due <= today:
            # A goal that was told of as ready is news again on its day.
            yield f"{need.id}-due-{need.goal.due}", "Due", need.title
        else:
            yield need.id, str(need.kind.label), need.title
    under_way = {mission.id for mission in missions_under_way(store)}
    for status in statuses_for(_OPERATOR, store):
        work = [(str(one.run.id), one.run.turns) for one in status.goals if one.run]
        is_idle = not (status.is_busy or status.next_start)
        if work and status.autopilot.is_on and is_idle and status.mission.id in under_way:
            yield f"idle-{digest_of(work)}", "Autopilot has nothing left to do without you", status.mission.title
