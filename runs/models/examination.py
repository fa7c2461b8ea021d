"""The parts of a run that are about its examiner."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal


@dataclass
class Examiner:
    """Who examines. An empty field means the worker's own."""

    agent: str = ""
    model: str = ""


@dataclass
class Criterion:
    text: str
    result: Literal["met", "not_met", "not_checked"]


@dataclass
class Quote:
    text: str
    # It is empty for words from the goal or the mission's facts.
    path: str = ""
    # It is from the file as the run found it.
    is_from_before: bool = False
    is_found: bool = False
    # The words around it, where it was last found.
    lead_in: str = ""
    lead_out: str = ""


@dataclass
class Fault:
    """What the pages and the API call one of the examiner's findings."""

    title: str
    id: str = ""
    state: Literal["open", "fixed", "unproven"] = "unproven"
    command: str = ""
    # What the command printed when it last failed for us.
    output: str = ""
    quotes: list[Quote] = field(default_factory=list)
    # It goes to the worker once.
    was_sent: bool = False
    # The worker's reason for leaving it.
    dispute: str = ""
    # The operator has read it, and asked for it to be fixed.
    is_upheld: bool = False


class Step(StrEnum):
    """What an examination waits for."""

    REPAIR = "repair"
    NOTHING = "nothing"
    # The agent has worked again since it ended, so another is due.
    A_NEW_LOOK = "a new look"


@dataclass
class Examination:
    agent: str = ""
    state: Literal["done", "failed"] = "failed"
    waits_for: Step = Step.A_NEW_LOOK
    # Why the examiner gave no usable reply.
    problem: str = ""
    cost_usd: float | None = None
    criteria: list[Criterion] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # The look that judged the criteria gave findings, and each of them was proved.
    is_borne_out: bool = False
    # The versions of the work that the examiner last saw, and that the findings were last proved on.
    seen: str = ""
    proved_on: str = ""

    @property
    def open_faults(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.state == "open"]

    @property
    def fixed_faults(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.state == "fixed"]

    @property
    def unproven_faults(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.state == "unproven"]

    @property
    def not_checked(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.result == "not_checked"]

    @property
    def doubts(self) -> list[Criterion]:
        """What it called not met, where its findings do not bear that out."""
        return [] if self.is_borne_out else [criterion for criterion in self.criteria if criterion.result == "not_met"]
