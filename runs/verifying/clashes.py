"""A clash that the agent was asked to resolve must be resolved."""

from django.template.loader import render_to_string

from core.names import some_of
from core.redaction import show_controls
from runs.models import Run
from runs.places.base import Place
from runs.records import Record
from runs.verifying.base import Finding, Verifier


class Clashes(Verifier):
    async def look(self, record: Record, place: Place) -> None:
        verification = record.run.verification
        if verification.clashed:
            found = map(show_controls, await place.files_with_both_sides())
            # Another file may hold markers on purpose, as a manual about git does.
            verification.unresolved = [path for path in found if path.startswith(tuple(verification.clashed))]

    def findings(self, run: Run) -> list[Finding]:
        unresolved = run.verification.unresolved
        if not unresolved:
            return []
        note = render_to_string("runs/prompts/unresolved_v1.txt", {"paths": unresolved})
        return [Finding(f"A clash is not resolved ({some_of(unresolved)})", note.strip())]

    def forget(self, run: Run) -> None:
        run.verification.unresolved = []
