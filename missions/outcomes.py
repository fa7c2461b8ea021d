"""What came of a goal: the operator's note and files. They are saved with its tick, for whatever that starts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import UUID

from core.errors import InvalidPayload, WrongState
from core.folders import Found, folder_lookup, folder_proposed_for, path_from
from missions.attachments import as_named_in, attachments_place, attachments_require, with_mention_of_files
from missions.document import Goal, Mission
from missions.errors import NewerSchema
from missions.plans.limits import LIMITS


@dataclass(frozen=True)
class Outcome:
    text: str
    # Where its files are, if it has any.
    folder: Path | None = None

    def added_to(self, mission: Mission, goal_id: str) -> Mission:
        goal = mission.goal(goal_id)
        noted = mission.with_goal(replace(goal, notes=_notes_with(goal, self.text)))
        return replace(noted, workspace=mission.workspace or str(self.folder or ""))


def outcome_prepare(mission: Mission, goal_id: str, *, note: str, attachments: Sequence[UUID]) -> Outcome:
    """Puts the files into the mission's folder, unless there is a reason to refuse the tick."""
    goal = mission.goal(goal_id)
    if not attachments:
        return Outcome(note)
    if mission.has_newer_schema:
        raise NewerSchema
    ids = [str(one) for one in dict.fromkeys(attachments)]
    files = attachments_require(ids)
    folder = _folder_of(mission)
    _notes_with(goal, with_mention_of_files(note, as_named_in(folder, files)))
    return Outcome(with_mention_of_files(note, attachments_place(ids, folder=folder)), folder)


def _folder_of(mission: Mission) -> Path:
    if not mission.workspace:
        return folder_proposed_for(mission.title)
    if folder_lookup(mission.workspace).found is not Found.FOLDER:
        raise WrongState(
            f"The mission's folder, {mission.workspace}, is not there; bring it back, or remove the files."
        )
    return path_from(mission.workspace)


def _notes_with(goal: Goal, text: str) -> str:
    """A tick that is sent again adds nothing."""
    if not text or f"\n\n{goal.notes}".endswith(f"\n\n{text}"):
        return goal.notes
    notes = f"{goal.notes}\n\n{text}".strip()
    if len(notes) > LIMITS.notes:
        problem = (
            f"With this, the goal's notes would pass {LIMITS.notes:,} characters. Shorten it, or attach it as a file."
        )
        raise InvalidPayload.for_fields({"note": problem})
    return notes
