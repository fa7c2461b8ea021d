import uuid

from django.db import models
from django.utils import timezone

from agents.models import AgentRecord
from agents.permissions import Permissions
from chat.models import Conversation
from core.parts import optional_part, part
from runs import machine
from runs.machine import Stage, State
from runs.models import parts
from runs.models.examination import Examination, Examiner, Fault, Step
from runs.models.task import Task


class Run(AgentRecord):
    """An agent's work on one goal or task. Once it is accepted, this is the evidence."""

    class Place(models.TextChoices):
        FOLDER = "folder"
        COPY = "copy"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    mission_id = models.TextField(db_index=True)
    goal_id = models.TextField()
    task = models.ForeignKey(Task, models.PROTECT, null=True, blank=True, related_name="runs")
    title = models.TextField()
    model = models.TextField(blank=True)
    conversation = models.OneToOneField(Conversation, models.PROTECT)
    # `Consent.terms`, if autopilot started it.
    consent = models.TextField(blank=True)

    state = models.CharField(max_length=16, choices=State, default=State.RUNNING, db_index=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.PREPARE)
    reason = models.TextField(blank=True)
    # It will go on by itself or once it is answered, but until then it has no runner and no process.
    is_resting = models.BooleanField(default=False)
    # When it goes on, if it rests because of its provider.
    resume_at = models.DateTimeField(null=True, blank=True)

    workspace = models.TextField()
    place = models.CharField(max_length=16, choices=Place, default=Place.FOLDER)
    # The path of its private copy, until the run is over.
    copy = models.TextField(blank=True)
    # Where its work goes, if not into the folder.
    branch = models.TextField(blank=True)

    turns = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    cost_usd = models.FloatField(null=True, blank=True)

    instructions = part(parts.Instructions)
    terms = part(parts.Terms)
    surroundings = part(parts.Surroundings)
    budget = part(parts.Budget)
    tries = part(parts.Tries)
    dialogue = part(parts.Dialogue)
    verification = part(parts.Verification)
    account = part(parts.Account)
    changes = part(parts.Changes)
    remarks = part(parts.Remarks)
    feedback = part(parts.Feedback)
    own_changes = part(parts.OwnChanges)
    stacking = part(parts.Stacking)
    in_git = part(parts.InGit)
    # It is null where none can be taken.
    snapshots = optional_part(parts.SnapshotIds)
    # These are null if the result is not to be examined, and until it has been.
    examiner = optional_part(Examiner)
    examination = optional_part(Examination)
    # The operator's last Accept, which the stage `land` carries out.
    acceptance = optional_part(parts.Acceptance)

    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # The table was made while runs belonged to the missions app.
        db_table = "missions_run"
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["mission_id", "goal_id", "created_at"], name="runs_of_a_goal")]

    def __str__(self) -> str:
        return self.title

    @property
    def persona_id(self) -> str | None:
        """The demo's runs have no conversation."""
        return (self.conversation.persona or {}).get("id") if self.conversation_id else None

    @property
    def is_live(self) -> bool:
        return self.state in machine.LIVE

    @property
    def is_at_work(self) -> bool:
        return self.is_live and not self.is_resting

    @property
    def is_being_verified(self) -> bool:
        return self.is_live and self.stage in (Stage.VERIFY, Stage.RECHECK, Stage.LAND)

    @property
    def is_queued(self) -> bool:
        return self.state == State.QUEUED

    @property
    def is_halted(self) -> bool:
        return self.state in machine.HALTED

    @property
    def is_open(self) -> bool:
        return self.state in machine.OPEN

    @property
    def is_in_hand(self) -> bool:
        """There is a result, and nothing is at work on it."""
        return self.state in machine.IN_HAND and self.has_result

    @property
    def can_be_edited(self) -> bool:
        return self.is_in_hand and self.is_in_copy

    @property
    def is_accepted_anyway(self) -> bool:
        is_accepted = self.state == State.ACCEPTED
        return bool(is_accepted and self.acceptance and self.acceptance.anyway and not self.verification.has_passed)

    @property
    def current_examination(self) -> Examination | None:
        """There is none while the examiner has still to look at what the agent last did."""
        return self.examination if self.examination and self.examination.waits_for is not Step.A_NEW_LOOK else None

    @property
    def is_examined(self) -> bool:
        return bool(self.current_examination and self.current_examination.state == "done")

    @property
    def open_faults(self) -> list[Fault]:
        return self.examination.open_faults if self.examination else []

    @property
    def has_proved_faults(self) -> bool:
        """Open or fixed."""
        return bool(self.examination and (self.examination.open_faults or self.examination.fixed_faults))

    @property
    def left_out(self) -> list[str]:
        """The changed files that its Accept did not take."""
        return self.acceptance.left_out if self.acceptance and self.snapshots and self.snapshots.whole else []

    @property
    def is_undone(self) -> bool:
        return self.state == State.REJECTED and bool(self.snapshots and self.snapshots.after)

    @property
    def is_unbegun(self) -> bool:
        """Autopilot has lined it up, and it holds nothing yet."""
        return bool(self.consent) and self.stage == Stage.PREPARE and not (self.snapshots and self.snapshots.base)

    @property
    def is_in_copy(self) -> bool:
        return self.place == Run.Place.COPY

    @property
    def destination_name(self) -> str:
        return f"the branch {self.branch}" if self.branch else "your folder"

    @property
    def commit_message(self) -> str:
        if self.acceptance and self.acceptance.message:
            return self.acceptance.message
        return ("" if self.in_git.merges else self.account.commit_message) or self.title or "A goal"

    @property
    def has_result(self) -> bool:
        return bool(self.snapshots and self.snapshots.result)

    @property
    def can_be_taken_back(self) -> bool:
        return self.snapshots is not None

    @property
    def yolo(self) -> bool:
        return self.terms.permissions == Permissions.ALL

    @property
    def calls_for_confinement(self) -> bool:
        return not (self.yolo or self.surroundings.attended)

    @property
    def beyond_taking_back(self) -> list[str]:
        """The warnings about what a run in the folder did that Reject cannot take back."""
        if self.is_in_copy:
            return []
        return self.remarks.warnings_about("ignored_changed", "stays_behind", "left_out", "history_changed")

    @property
    def left_in_its_copy(self) -> list[str]:
        """The warnings about what Accept does not bring."""
        return self.remarks.warnings_about("stays_behind", "commits_left_behind")

    @property
    def touches_uncommitted_work(self) -> bool:
        return bool(self.remarks.warnings_about("uncommitted_changed"))

    @property
    def failed_to_commit(self) -> bool:
        return bool(self.remarks.warnings_about("not_committed"))

    @property
    def spent(self) -> parts.Spent:
        return parts.Spent(self.turns, self.seconds, self.cost_usd or 0)

    @property
    def cost_left(self) -> float:
        return max(0, self.budget.allowed.cost_usd - self.spent.cost_usd)

    def builds_on(self, other: "Run") -> bool:
        return any(foundation["run"] == str(other.id) for foundation in self.stacking.builds_on)
