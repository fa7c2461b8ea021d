"""Runs all of a mission's accepted checks, in a throwaway copy of its work. Call these on the server's loop."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from datetime import datetime, time, timedelta
from uuid import NAMESPACE_URL, UUID, uuid5

from django.conf import settings
from django.utils import timezone

from core import background, live
from core.awake import keeping_awake
from core.confinement.methods import method_here
from core.errors import Refusal
from core.jobs import Jobs
from core.processes.child import ChildFailed
from core.redaction import redact
from missions.document import Mission
from missions.pace import awaits_verdict
from missions.store import file_repository
from runs.copies.copy import copies_folder
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.models.parts import Command, SnapshotIds, Surroundings, Verification
from runs.places.choice import place_begin, place_of
from runs.places.ports import port_for
from runs.review.accepted_checks import CheckInForce, checks_in_force, outcomes_note
from runs.verifying.commands import run_command


def is_sweeping(mission_id: str) -> bool:
    """Safe from any thread."""
    return _key_of(mission_id) in SWEEPS


def is_due_before_the_verdict(mission: Mission, checks: list[CheckInForce]) -> bool:
    """Nobody has clicked, so it is not where the commands could not be confined. It blocks."""
    if not (checks and settings.ADMIN_MODE and awaits_verdict(mission) and method_here()):
        return False
    ticks = [goal.done_at for goal in mission.goals if goal.done_at]
    moments = [*ticks, *([] if mission.is_complete else filter(None, [_overdue_at(mission)]))]
    # Another program may have written a time that is still to come.
    asked_since = max((moment for moment in moments if moment <= timezone.now()), default=None)
    checked = [one.record.checked_at for one in checks]
    return any(at is None or (asked_since and at < asked_since) for at in checked)


async def sweep_start(*, mission_id: str) -> None:
    if not is_sweeping(mission_id):
        SWEEPS.start(_key_of(mission_id), _sweep(mission_id), None).add_done_callback(lambda _: live.changes.ring())
        live.changes.ring()


async def sweep_before_verdicts() -> datetime | None:
    """Gives the time at which the next deadline will have passed."""
    missions = (await background.in_thread(file_repository().read)).in_progress
    for mission in filter(awaits_verdict, missions):
        # One that ends while the checks are being read would otherwise be run again.
        if not is_sweeping(mission.id):
            checks = await background.in_database(checks_in_force, mission.id)
            if await asyncio.to_thread(is_due_before_the_verdict, mission, checks):
                await sweep_start(mission_id=mission.id)
    moments = filter(None, map(_overdue_at, missions))
    return min((moment for moment in moments if moment > timezone.now()), default=None)


async def _sweep(mission_id: str) -> None:
    by_destination = defaultdict(list)
    for one in await background.in_database(checks_in_force, mission_id):
        by_destination[one.run.workspace, one.run.branch].append(one)
    for checks in by_destination.values():
        commands = list(dict.fromkeys(one.check.command for one in checks))
        run = await background.in_database(_stand_in_for, [one.run.id for one in checks])
        # The set-up command is one of these runs' too, so this covers it.
        run.surroundings.confined = any(one.is_always_confined for one in checks)
        try:
            with keeping_awake():
                outcomes = await _run_in_a_copy(commands, run)
        except (Refusal, ChildFailed, OSError) as failure:
            outcomes = {command: Command(command, output=redact(str(failure), 1000)) for command in commands}
        finally:
            await background.uninterrupted(place_of(run).forget())
        noted = [(one.run.goal_id, outcomes[one.check.command]) for one in checks]
        await background.in_database(outcomes_note, mission_id, noted)


async def _run_in_a_copy(commands: list[str], run: Run) -> dict[str, Command]:
    run.surroundings.confined |= bool(await asyncio.to_thread(method_here))
    place = await place_begin(run)
    await place.make_room()
    await place.prepare()
    if setup := run.verification.setup:
        ended = await run_command(setup.command, place, seconds=RUN_LIMITS.setup_seconds)
        if not ended.passed:
            raise ChildFailed(f"The set-up command failed.\n{ended.output[-800:]}")
    return {command: await run_command(command, place) for command in commands}


def _stand_in_for(run_ids: list[UUID]) -> Run:
    """A run that is never stored, and has no agent. It has the terms of the latest of these, and the latest set-up."""
    runs = list(Run.objects.filter(id__in=run_ids).defer("changes"))
    latest = runs[0]
    setup = next((run.verification.setup for run in runs if run.verification.setup), None)
    stand_in = Run(
        id=_key_of(latest.mission_id),
        agent=latest.agent,
        workspace=latest.workspace,
        branch=latest.branch,
        place=Run.Place.COPY,
        terms=deepcopy(latest.terms),
        surroundings=Surroundings(),
        verification=Verification(
            setup=setup, deliverables=[path for run in runs for path in run.verification.deliverables]
        ),
    )
    stand_in.surroundings.port = port_for(stand_in)
    return stand_in


async def _delete_what_a_crash_left() -> None:
    latest = Run.objects.order_by().values_list("mission_id", "workspace").distinct()
    for mission_id, workspace in await background.in_database(list, latest):
        key = _key_of(mission_id)
        if await asyncio.to_thread((copies_folder() / str(key)).exists):
            with suppress(Refusal):
                await place_of(
                    Run(id=key, workspace=workspace, place=Run.Place.COPY, snapshots=SnapshotIds())
                ).forget()


def _key_of(mission_id: str) -> UUID:
    return uuid5(NAMESPACE_URL, f"checks:{mission_id!a}")


def _overdue_at(mission: Mission) -> datetime | None:
    if not mission.deadline:
        return None
    day_after = timezone.localdate(mission.deadline) + timedelta(days=1)
    return timezone.make_aware(datetime.combine(day_after, time.min))


SWEEPS: Jobs[None] = Jobs(recover=_delete_what_a_crash_left)
