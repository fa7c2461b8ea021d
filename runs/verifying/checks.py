"""The operator's commands must all pass."""

from django.template.loader import render_to_string

from runs.models import Run
from runs.models.parts import Command
from runs.places.base import Place
from runs.records import Record
from runs.verifying.base import Finding, Verifier
from runs.verifying.commands import run_command


class Checks(Verifier):
    async def look(self, record: Record, place: Place) -> None:
        checks = record.run.verification.checks
        if not checks:
            return
        async with place.for_checks():
            for number, check in enumerate(checks, start=1):
                record.say(f"Running check {number} of {len(checks)}.")
                ended = await run_command(check.command, place)
                check.passed = ended.passed
                check.output = ended.output

    def finding(self, run: Run) -> Finding | None:
        failed = [check for check in run.verification.checks if check.passed is False]
        if not failed:
            return None
        note = render_to_string("runs/prompts/failed_checks_v1.txt", {"checks": failed})
        return Finding("A check failed", note.strip())

    def forget(self, run: Run) -> None:
        for check in run.verification.checks:
            check.passed = None
            check.output = ""

    def must_see_merged_work(self, run: Run) -> bool:
        return bool(run.verification.checks)


async def check_before_the_work(record: Record, place: Place) -> list[Command]:
    """A check that passes now cannot show later that the work was done. It gives those that failed."""
    checks = record.run.verification.checks
    failed: list[Command] = []
    if not checks:
        return failed
    async with place.for_checks():
        for number, check in enumerate(checks, start=1):
            record.say(f"Running check {number} of {len(checks)} before the agent begins.")
            ended = await run_command(check.command, place)
            check.passed_before = ended.passed
            check.output = "" if ended.passed else ended.output
            if not ended.passed:
                failed.append(ended)
    return failed
