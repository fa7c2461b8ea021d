"""The operator's commands must all pass: the run's own, and those of the goals before it."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from core import background
from runs.models import Run
from runs.models.parts import Command
from runs.places.base import Place
from runs.records import Record
from runs.review.accepted_checks import outcomes_note
from runs.verifying.base import Finding, Verifier
from runs.verifying.commands import run_command
from runs.verifying.earlier_checks import broken_work


class Checks(Verifier):
    async def look(self, record: Record, place: Place) -> None:
        checks = record.run.verification.all_checks
        outcomes = await _run_each_once(checks, record, place, saying="Running check {} of {}.")
        for check in checks:
            check.passed = outcomes[check.command].passed
            check.output = outcomes[check.command].output

    def findings(self, run: Run) -> list[Finding]:
        return [finding for finding in (_own_failures(run), broken_work(run)) if finding]

    def forget(self, run: Run) -> None:
        for check in run.verification.all_checks:
            check.passed = None
            check.output = ""

    def must_see_merged_work(self, run: Run) -> bool:
        return bool(run.verification.all_checks)


async def check_before_the_work(record: Record, place: Place) -> list[Command]:
    """It gives those of the run's own that failed.

    One of its own that passes now cannot show later that the work was done. An earlier one that fails now is not
    this run's doing.
    """
    run = record.run
    own = run.verification.checks if run.verification.check_first else []
    earlier = run.verification.earlier_checks
    saying = "Running check {} of {} before the agent begins."
    outcomes = await _run_each_once([*own, *earlier], record, place, saying=saying)
    for check in (*own, *earlier):
        check.passed_before = outcomes[check.command].passed
        check.output = "" if check.passed_before else outcomes[check.command].output
    # With unaccepted work under it, its copy says nothing about the accepted work.
    if earlier and not run.stacking.builds_on:
        noted = [(check.goal_id, outcomes[check.command]) for check in earlier]
        await background.in_database(outcomes_note, run.mission_id, noted)
    return [outcomes[check.command] for check in own if not check.passed_before]


async def _run_each_once(
    checks: Sequence[Command], record: Record, place: Place, *, saying: str
) -> dict[str, Command]:
    """By their commands. Where two checks have the same one, the first says whether it must be confined."""
    firsts: dict[str, Command] = {}
    for check in checks:
        firsts.setdefault(check.command, check)
    outcomes: dict[str, Command] = {}
    if not firsts:
        return outcomes
    async with place.for_checks():
        for number, check in enumerate(firsts.values(), start=1):
            record.say(saying.format(number, len(firsts)))
            outcomes[check.command] = await run_command(check.command, place, confined=check.is_always_confined)
    return outcomes


def _own_failures(run: Run) -> Finding | None:
    failed = [check for check in run.verification.checks if check.passed is False]
    if not failed:
        return None
    return Finding("A check failed", render_to_string("runs/prompts/failed_checks_v1.txt", {"checks": failed}).strip())
