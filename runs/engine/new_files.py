"""Once the operator has spoken to a run, its agent gets the files that they have put in the folder."""

from core import background
from missions.attachments import mentions_in
from runs.assignments.choice import assignment_of
from runs.engine import prompts
from runs.models import Run
from runs.places.choice import place_of
from runs.places.in_copy import InCopy
from runs.places.new_files import new_files_bring


async def note_on_new_files(run: Run) -> str:
    """It brings them, if the run awaits that. The note is empty if there were none."""
    place = place_of(run)
    dialogue = run.dialogue
    if not isinstance(place, InCopy):
        return ""
    # What was attached to the mission lies in the folder, and so is not in a copy of its branch.
    mentions = mentions_in(await background.in_thread(assignment_of(run).facts)) if run.branch else ""
    if not (dialogue.awaits_new_files or (mentions and not run.turns)):
        return ""
    brought = await new_files_bring(place, attached=dialogue.attached, named_in=mentions)
    dialogue.awaits_new_files = False
    dialogue.attached = []
    return prompts.new_files_note(brought) if brought else ""
