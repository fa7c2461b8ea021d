"""The files that the assignment names must be there."""

import asyncio

from django.template.loader import render_to_string

from core.names import some_of
from runs.models import Run
from runs.places.base import Place
from runs.records import Record
from runs.verifying.base import Finding, Verifier


class Deliverables(Verifier):
    async def look(self, record: Record, place: Place) -> None:
        record.run.verification.missing = await asyncio.to_thread(place.missing_deliverables)

    def findings(self, run: Run) -> list[Finding]:
        missing = run.verification.missing
        if not missing:
            return []
        note = render_to_string("runs/prompts/missing_v1.txt", {"paths": missing})
        return [Finding(f"A deliverable is missing ({some_of(missing)})", note.strip())]

    def forget(self, run: Run) -> None:
        run.verification.missing = []
