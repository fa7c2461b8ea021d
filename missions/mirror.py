"""Copies `missions.json` into tables for the Django admin.

It runs when the admin is opened, so the admin is always true to the file and no other request pays for it.
"""

import hashlib

from django.db import transaction

from missions.document import Mission, Store
from missions.models import GoalRow, MissionRow


@transaction.atomic
def mirror_sync(*, store: Store) -> None:
    wanted = {_version(mission, store): mission for mission in store.missions.values()}
    mirrored = dict(MissionRow.objects.values_list("digest", "key"))
    for digest in mirrored.keys() - wanted.keys():
        MissionRow.objects.filter(key=mirrored[digest]).delete()
    added = {digest: mission for digest, mission in wanted.items() if digest not in mirrored}
    MissionRow.objects.bulk_create(
        _mission_row(mission, digest, active=mission is store.active) for digest, mission in added.items()
    )
    GoalRow.objects.bulk_create(row for mission in added.values() for row in _goal_rows(mission))


def _version(mission: Mission, store: Store) -> str:
    """A goal can become ready by the calendar alone."""
    return _digest(mission, mission is store.active, [goal.waits_until for goal in mission.goals])


def _digest(*values: object) -> str:
    return hashlib.blake2b(repr(values).encode(), digest_size=16).hexdigest()


def _mission_row(mission: Mission, digest: str, *, active: bool) -> MissionRow:
    return MissionRow(
        key=_digest(mission.id),
        digest=digest,
        mission_id=mission.id,
        title=mission.title,
        outcome=mission.outcome,
        active=active,
        in_progress=active or mission.in_progress,
        measure=str(mission.measure or ""),
        facts=mission.facts,
        goals_done=mission.done_count,
        goal_count=len(mission.goals),
        deadline=mission.deadline,
        created_at=mission.created_at,
        achieved=mission.verdict.achieved if mission.verdict else None,
    )


def _goal_rows(mission: Mission) -> list[GoalRow]:
    return [
        GoalRow(
            key=_digest(mission.id, goal.id),
            mission_id=_digest(mission.id),
            goal_id=goal.id,
            position=position,
            num=goal.num,
            title=goal.title,
            actor=goal.actor.value,
            done=goal.done,
            done_when=goal.done_when,
            estimate=goal.estimate,
            ready=mission.is_ready(goal),
            after=", ".join(str(one.num) for one in mission.prerequisites[goal.id]),
            due=goal.due,
            deliverables="\n".join(goal.deliverables),
            attended=goal.attended,
            full_prompt=goal.full_prompt,
            notes=goal.notes,
        )
        for position, goal in enumerate(mission.goals)
    ]
