"""The parts of a run. Each is stored in one column, as JSON."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NotRequired, TypedDict

from agents.permissions import Network, Permissions
from runs.limits import RUN_LIMITS

BETWEEN_ROUNDS = "\n\n---\n\n"


@dataclass
class Instructions:
    """What the agent is asked."""

    prompt: str = ""
    contract: dict[str, str] = field(default_factory=dict)
    # What the operator has added for the judge since the run began.
    criteria: list[str] = field(default_factory=list)
    # A digest of what the goal asked when the run began.
    goal_version: str = ""


@dataclass
class Terms:
    """What the operator lets the agent do."""

    permissions: Permissions = Permissions.EDITS
    network: Network = Network.PACKAGES
    # The full paths of further folders that confined commands may write to.
    also_writable: list[str] = field(default_factory=list)

    def allow_more_than(self, other: "Terms") -> bool:
        return (
            Permissions.values.index(self.permissions) > Permissions.values.index(other.permissions)
            or Network.values.index(self.network) > Network.values.index(other.network)
            or not set(self.also_writable) <= set(other.also_writable)
        )


@dataclass
class Surroundings:
    """What its commands run in."""

    # Its goal acts outside the folder, with the operator at hand.
    attended: bool = False
    confined: bool = False
    # The folders in which its confinement has stopped a command.
    blocked: list[str] = field(default_factory=list)
    # Those that the operator then allowed, for this run alone.
    allowed_once: list[str] = field(default_factory=list)
    port: int | None = None
    # The groups of ignored files that the folder has and its copy lacks.
    lacking: list[str] = field(default_factory=list)
    # Those of them that hold installed packages, which only a set-up command can provide.
    installed: list[str] = field(default_factory=list)
    # The folder's new files that a copy of a branch was given, and that its commit will lack.
    beside_the_work: list[str] = field(default_factory=list)

    @property
    def can_be_brought(self) -> list[str]:
        return [group for group in self.lacking if group not in self.installed]


class Spent(NamedTuple):
    turns: int = 0
    seconds: float = 0
    cost_usd: float = 0


@dataclass
class Budget:
    max_turns: int = RUN_LIMITS.default_turns
    max_minutes: float = RUN_LIMITS.default_minutes
    max_cost_usd: float = RUN_LIMITS.default_cost_usd
    # Its share of autopilot's budget, as the cost at which it must stop. It takes the place of `max_cost_usd`.
    cost_ceiling: float | None = None
    spent_at_renewal: Spent = field(default_factory=Spent)

    @property
    def allowed(self) -> Spent:
        """How much may be spent in all before the run pauses."""
        before = self.spent_at_renewal
        return Spent(
            turns=before.turns + self.max_turns,
            seconds=before.seconds + 60 * self.max_minutes,
            cost_usd=self.cost_ceiling or before.cost_usd + self.max_cost_usd,
        )


@dataclass
class Tries:
    """How often it has tried again. The last two count from the judge's last ruling."""

    after_findings: int = 0
    # A digest of the work and of what was wrong with it, when the agent was last told.
    sent_back: str = ""
    after_provider_faults: int = 0
    after_crashes: int = 0


@dataclass
class Dialogue:
    """What is on its way between the operator and the agent."""

    # Messages that the agent has not yet been seen to take.
    unsent: list[str] = field(default_factory=list)
    # The approvals and questions that wait, as `chat.turns.wire` writes them.
    asked: list[dict[str, Any]] = field(default_factory=list)
    # The approvals that were given while the run rested. Each is good for one call.
    granted: list[dict[str, Any]] = field(default_factory=list)
    # The operator has spoken, so the agent is to get the folder's new files. The attached ones come even if ignored.
    awaits_new_files: bool = False
    attached: list[str] = field(default_factory=list)


@dataclass
class Command:
    """A check or the set-up command, and what came of it."""

    command: str
    # `None` until it has run.
    passed: bool | None = None
    output: str = ""
    # Whether it passed before the agent began, if that is known.
    passed_before: bool | None = None
    # What it shows, in plain words.
    label: str = ""
    # It is confined even in a run that is not, since nobody has agreed to more for it.
    is_always_confined: bool = False
    # An examiner wrote it, and the operator kept it.
    is_from_a_finding: bool = False


@dataclass
class EarlierCheck(Command):
    """A check of another goal, whose work is accepted or lies under this run's."""

    goal_id: str = ""
    goal_title: str = ""

    @property
    def is_excused(self) -> bool:
        return self.passed_before is False


@dataclass
class Verification:
    """What the result is held to, and what the verifiers last found."""

    setup: Command | None = None
    checks: list[Command] = field(default_factory=list)
    keeps_earlier_checks: bool = False
    earlier_checks: list[EarlierCheck] = field(default_factory=list)
    # The checks also run before the agent begins.
    check_first: bool = False
    # The programs and packages for whose lack the first checks last failed.
    not_installed: list[str] = field(default_factory=list)
    deliverables: list[str] = field(default_factory=list)
    # The deliverables that were not there, and those that are just as the run found them.
    missing: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    # All that the checks last wrote in the copy, the deliverables that they build included.
    written_by_checks: list[str] = field(default_factory=list)
    # The files that the checks themselves last edited in the copy, and that were put back.
    edited_by_checks: list[str] = field(default_factory=list)
    # The files that came into the copy with both sides of a clash, and those of them that still have both.
    clashed: list[str] = field(default_factory=list)
    unresolved: list[str] = field(default_factory=list)

    @property
    def typed_checks(self) -> list[Command]:
        """Those of its own that came with the request, and not from a finding."""
        return [check for check in self.checks if not check.is_from_a_finding]

    @property
    def all_checks(self) -> list[Command]:
        return [*self.checks, *self.earlier_checks]

    @property
    def held_checks(self) -> list[Command]:
        """Those that must pass."""
        return [*self.checks, *(check for check in self.earlier_checks if not check.is_excused)]

    @property
    def broken_checks(self) -> list[EarlierCheck]:
        return [check for check in self.earlier_checks if check.passed is False and not check.is_excused]

    @property
    def checks_passed(self) -> bool:
        return all(check.passed for check in self.held_checks)

    @property
    def has_passed(self) -> bool:
        return self.checks_passed and not self.missing

    @property
    def has_failed(self) -> bool:
        """Where the checks have not run on the result, it has neither passed nor failed."""
        return bool(self.missing) or any(check.passed is False for check in self.held_checks)

    @property
    def made(self) -> list[str]:
        """The deliverables, but for those that were there before and are unchanged."""
        return [path for path in self.deliverables if path not in self.unchanged]


@dataclass
class JudgedTurn:
    turn: int
    ruling: str
    reason: str


@dataclass
class Account:
    """What the agent and its judge said. None of it is proof."""

    summary: str = ""
    rulings: list[JudgedTurn] = field(default_factory=list)
    # That of the commits which the agent made in its copy.
    commit_message: str = ""

    def said_after(self, mark: str) -> str:
        """The rest of the line, if one in the agent's latest report starts with the pattern `mark` and a colon."""
        report = self.summary.rpartition(BETWEEN_ROUNDS)[2]
        found = re.search(rf"^[\s*_>`-]*{mark}[*_`]*:(?:`\s)?[\s*_]*(\S.*)", report, re.MULTILINE)
        said = found[1].rstrip() if found else ""
        # A backtick without a partner closes one that the line began with.
        return (said.removesuffix("`") if said.count("`") % 2 else said)[: RUN_LIMITS.objection]

    def dispute_of(self, finding_id: str) -> str:
        return self.said_after(rf"DISPUTED (?:[Ff]inding )?#?{re.escape(finding_id)}")

    @property
    def objection(self) -> str:
        """Why the agent holds a check to be wrong, if it does."""
        return self.said_after("WRONG CHECK")


ChangedFile = TypedDict("ChangedFile", {"path": str, "kind": str, "from": NotRequired[str]})


class Changes(TypedDict, total=False):
    """It is empty while the agent works."""

    files: list[ChangedFile]
    total: int
    diff: str
    note: str
    is_in_git: bool


class Caution(TypedDict):
    code: str
    message: str


@dataclass
class Remarks:
    """What the operator should know about the result, beside its changes."""

    warnings: list[Caution] = field(default_factory=list)
    # Paths in the operator's folder that changed while the agent worked in its copy.
    changed_meanwhile: list[str] = field(default_factory=list)
    # The files that kept the last Accept from merging, and whose changes were on the other side.
    clashes: list[str] = field(default_factory=list)
    clash_with: str = "your own edits"
    # What git or a hook said when it refused the last Accept's commit.
    commit_refusal: str = ""
    # Where the copy is kept after the run's end, if it holds something that no snapshot does.
    kept_copy: str = ""

    def warnings_about(self, *codes: str) -> list[str]:
        return [warning["message"] for warning in self.warnings if warning["code"] in codes]


class Comment(TypedDict):
    id: str
    path: str
    # `None` for the whole file, and for a line that the run removed.
    line: int | None
    # Where in a document, such as "Slide 3" or "sheet Budget, cell D7".
    spot: NotRequired[str]
    # The line's text, by which the agent can still find it after the numbers have shifted.
    quote: str
    text: str


@dataclass
class Feedback:
    """What the operator said about the work. The goal's later runs are told the corrections and the rejection."""

    # Those that have not been sent back yet.
    comments: list[Comment] = field(default_factory=list)
    # The messages, comments and criteria that the agent was given after it had begun.
    corrections: list[str] = field(default_factory=list)
    rejection: str = ""
    # The agent's questions that the operator has answered, each with its answer.
    answers: list[tuple[str, str]] = field(default_factory=list)


@dataclass
class OwnChanges:
    """What the operator has done to the result."""

    # The files that they changed, and those of them that the agent has not been told of.
    edited: list[str] = field(default_factory=list)
    untold: list[str] = field(default_factory=list)
    # A file was saved in the copy, and the operator may not have seen the review since.
    is_unseen: bool = False
    # The changed files that they do not want accepted.
    unticked: list[str] = field(default_factory=list)


class Foundation(TypedDict):
    """Another run's work, not yet accepted, as it was when it went into this run's copy."""

    run: str
    digest: str
    # The snapshots without that work and with it.
    base: str
    result: str


@dataclass
class Stacking:
    """How its work lies on that of other runs."""

    # The earliest first.
    builds_on: list[Foundation] = field(default_factory=list)
    # The foundations that could not be put into its copy, so that the same ones are not tried again.
    clashed_on: list[Foundation] | None = None
    # It differs whenever the files that the run changed do.
    work_digest: str = ""
    # The `work_digest` as the agent or the operator last left it. Accept's merge does not alter this one.
    version: str = ""
    # By the id of each goal that comes before its own, the versions of that goal's work which it was made from.
    made_from: dict[str, list[str]] = field(default_factory=dict)
    # It does again what an accepted run of its goal did from older work.
    is_a_refresh: bool = False


@dataclass
class SnapshotIds:
    """An id is empty while there is no such snapshot."""

    # The folder without the run's work, and with it. There is no result while the agent works.
    base: str = ""
    result: str = ""
    # The result that the verifiers last looked at.
    checked: str = ""
    # The result that the operator last sent back, and its base.
    reviewed: str = ""
    reviewed_base: str = ""
    # The folder just before and after Accept, which Undo swaps.
    before: str = ""
    after: str = ""
    # A copy before and after its set-up.
    origin: str = ""
    start: str = ""
    # A copy's base when its `Stacking.made_from` was noted. An Accept that then fails moves only the base.
    made_from: str = ""
    # A copy as it was before the checks that are under way.
    before_checks: str = ""
    # The base that a run in the folder began with, once the operator's later edits are in its base.
    first: str = ""
    # The folder as it was when the agent began to work in its copy.
    watched: str = ""
    # The files as the agent had left them before the operator changed them.
    agents: str = ""
    # From an Accept that leaves files out, the result with those files and without.
    whole: str = ""
    kept: str = ""

    def those_that_outlast_the_run(self) -> "SnapshotIds":
        lasting = ("first", "base", "result", "reviewed", "reviewed_base", "before", "after", "agents", "whole")
        return SnapshotIds(**{name: getattr(self, name) for name in lasting})


@dataclass
class Commit:
    id: str
    # The first line of its message, or the name of the branch that it is the tip of.
    label: str


@dataclass
class InGit:
    """How the run stands to the operator's repository."""

    # How many folders above the run's own its snapshots cover.
    height: int = 0
    # For work that goes into the folder, the branch that was checked out there.
    folders_branch: str = ""
    # What it merges into its branch, if that is its assignment.
    merges: Commit | None = None
    # What Accept committed, and the ignored files that it delivered beside that.
    commit: Commit | None = None
    beside_the_branch: list[str] = field(default_factory=list)
    # While its branch is being moved, the words that mark that move in git's reflog.
    move_under_way: str = ""


@dataclass
class Acceptance:
    """What the operator asked for with Accept."""

    commit: bool = False
    # For the commit, in place of the one that was proposed.
    message: str = ""
    confirmed: bool = False
    # The result that the operator's page showed.
    seen: str = ""
    left_out: list[str] = field(default_factory=list)
    # With `anyway`, only those checks must pass that had passed at the click.
    anyway: bool = False
    must_pass: list[str] = field(default_factory=list)
    from_page: bool = False
    # The titles of the runs below this one, which the same click has accepted already.
    accepted_first: list[str] = field(default_factory=list)
