"""What other goals have achieved must stay so. Their commands are run together with the run's own, by `Checks`."""

from django.template.loader import render_to_string

from core import background
from core.names import some_of
from runs.models import Run
from runs.models.parts import EarlierCheck
from runs.review.accepted_checks import earlier_checks_due
from runs.verifying.base import Finding


async def take_on_earlier_checks(run: Run) -> None:
    """Call it whenever the work of other goals has come into the run's place."""
    known = {_key(check): check for check in run.verification.earlier_checks}
    due = await background.in_database(earlier_checks_due, run)
    for check in due:
        # A failure was seen on the accepted work, which is the run's base only if nothing else lies under it.
        fails_on_the_base = check.is_excused and not run.stacking.builds_on
        # One that failed when the run began, and has been mended since, is held against it from now on.
        if not fails_on_the_base and _key(check) in known and known[_key(check)].passed_before:
            check.passed_before = True
    run.verification.earlier_checks = due


async def has_new_earlier_checks(run: Run) -> bool:
    known = set(map(_key, run.verification.earlier_checks))
    return any(_key(check) not in known for check in await background.in_database(earlier_checks_due, run))


def broken_work(run: Run) -> Finding | None:
    own = {check.command for check in run.verification.checks}
    broken = {check.command: check for check in run.verification.broken_checks if check.command not in own}
    if not broken:
        return None
    titles = some_of(list(dict.fromkeys(f'"{check.goal_title[:100]}"' for check in broken.values())))
    note = render_to_string("runs/prompts/broken_checks_v1.txt", {"checks": broken.values()})
    return Finding(f"A check of {titles} failed", note.strip())


def _key(check: EarlierCheck) -> tuple[str, str]:
    return check.goal_id, check.command
