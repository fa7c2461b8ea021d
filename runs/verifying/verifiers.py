"""All that a result is held to. A new kind of verifier is a module beside this one, and an entry in the list."""

from runs.models import Run
from runs.places.base import Place
from runs.records import Record
from runs.verifying.base import Finding, Verifier
from runs.verifying.checks import Checks
from runs.verifying.clashes import Clashes
from runs.verifying.deliverables import Deliverables
from runs.verifying.examiner.examining import Examining

# The checks come first, since one of them may build a deliverable.
VERIFIERS: tuple[Verifier, ...] = (Checks(), Deliverables(), Clashes())
# It costs money, so it looks only at work that has passed the others, and what it finds does not hold up an Accept.
EXAMINER = Examining()


async def verify(record: Record, place: Place) -> list[Finding]:
    """Snapshot the result, and have every verifier look at it."""
    run = record.run
    forget_findings(run)
    await place.take_result()
    for verifier in VERIFIERS:
        await verifier.look(record, place)
    if run.snapshots:
        run.snapshots.checked = run.snapshots.result
    return findings_on(run)


def findings_on(run: Run) -> list[Finding]:
    return [finding for verifier in VERIFIERS for finding in verifier.findings(run)]


def forget_findings(run: Run) -> None:
    for verifier in VERIFIERS:
        verifier.forget(run)


def must_see_merged_work(run: Run) -> bool:
    return any(verifier.must_see_merged_work(run) for verifier in VERIFIERS)


def findings_note(run: Run) -> str:
    """What the agent is told about all of them."""
    return "\n\n".join(finding.note for finding in findings_on(run))
