import uuid
from typing import NamedTuple, TypedDict

from django.db import models
from django.utils import timezone

from agents.models import AgentRecord
from agents.permissions import Permissions
from chat.models import Conversation
from runs import machine
from runs.models.reach import Reach


class Spent(NamedTuple):
    turns: int = 0
    seconds: float = 0
    cost_usd: float = 0


class Foundation(TypedDict):
    """Another run's work, not yet accepted, as it was when it went into this run's copy."""

    run: str
    digest: str
    # The snapshots without that work and with it.
    base: str
    result: str


class Run(AgentRecord, Reach):
    """An agent's work on one goal. Once it is accepted, this is the goal's evidence."""

    class Place(models.TextChoices):
        FOLDER = "folder"
        COPY = "copy"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    mission_id = models.TextField(db_index=True)
    goal_id = models.TextField()
    title = models.TextField()
    # A digest of what the goal asked when the run began.
    goal_version = models.TextField(blank=True)
    state = models.CharField(max_length=16, choices=machine.State, default=machine.State.RUNNING, db_index=True)
    reason = models.TextField(blank=True)
    # It will go on by itself or once it is answered, but until then it has no process and uses no slot.
    is_resting = models.BooleanField(default=False)
    # When it goes on, if it rests because of its provider.
    resume_at = models.DateTimeField(null=True, blank=True)
    # These two count from the judge's last ruling.
    overloads = models.PositiveIntegerField(default=0)
    crashes = models.PositiveIntegerField(default=0)
    # `Consent.terms`, if autopilot started it.
    consent = models.TextField(blank=True)
    # A `Foundation` for each run whose work its copy holds, the earliest first.
    builds_on = models.JSONField(default=list)
    # The foundations that could not be put into its copy, so that the same ones are not tried again.
    clashed_on = models.JSONField(null=True, blank=True)

    model = models.TextField(blank=True)
    permissions = models.CharField(max_length=8, choices=Permissions, default=Permissions.ASK)
    # Its goal acts outside the folder, with the operator at hand.
    attended = models.BooleanField(default=False)
    confined = models.BooleanField(default=False)
    # The folders in which its confinement has stopped a command.
    blocked = models.JSONField(default=list)
    # Its commands get this as PORT.
    port = models.PositiveIntegerField(null=True, blank=True)
    workspace = models.TextField()
    place = models.CharField(max_length=16, choices=Place, default=Place.FOLDER)
    # The path of its private copy, until the run is over.
    copy = models.TextField(blank=True)
    # The ids of its snapshots, by the names in `runs/places/tracked.py`. It is null where none can be taken.
    snapshots = models.JSONField(null=True, blank=True)
    # The command that prepares a copy, kept in the same shape as a check.
    setup = models.JSONField(null=True, blank=True)
    check_first = models.BooleanField(default=False)
    # The set-up command and the checks before the agent have not yet run to their end.
    awaits_preparation = models.BooleanField(default=False)
    conversation = models.OneToOneField(Conversation, models.PROTECT)
    prompt = models.TextField()
    contract = models.JSONField(default=dict)
    subgoals = models.JSONField(default=list)
    # Messages that the agent has not yet been seen to take.
    unsent = models.JSONField(default=list)
    # The approvals and questions that wait, and the approvals that were given while it rested.
    asked = models.JSONField(default=list)
    granted = models.JSONField(default=list)

    max_turns = models.PositiveIntegerField()
    max_minutes = models.FloatField()
    max_cost_usd = models.FloatField()
    # Its share of autopilot's budget, as the cost at which it must stop. It takes the place of `max_cost_usd`.
    cost_ceiling = models.FloatField(null=True, blank=True)
    turns = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    cost_usd = models.FloatField(null=True, blank=True)
    spent_at_renewal = models.JSONField(default=list)
    # The agent has said that it is done, and the checks have not yet had their say.
    awaits_checks = models.BooleanField(default=False)
    retries = models.PositiveIntegerField(default=0)

    verdicts = models.JSONField(default=list)
    # Each is a `runs.checks.Check`.
    checks = models.JSONField(default=list)
    # The paths that it must leave, and those of them that were not there when the checks last ran.
    deliverables = models.JSONField(default=list)
    missing = models.JSONField(default=list)
    summary = models.TextField(blank=True)
    changes = models.JSONField(default=dict)
    # It differs whenever the files that the run changed do.
    work_digest = models.TextField(blank=True)
    warnings = models.JSONField(default=list)
    # Paths in the operator's folder that changed while the agent worked in its copy.
    changed_meanwhile = models.JSONField(default=list)
    # The files that kept the last Accept from merging.
    clashes = models.JSONField(default=list)
    # The operator's comments that have not been sent back yet.
    comments = models.JSONField(default=list)
    # Why the operator rejected it. The goal's next run is told.
    rejection = models.TextField(blank=True)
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
    def is_queued(self) -> bool:
        return self.state == machine.State.QUEUED

    @property
    def is_unbegun(self) -> bool:
        """Autopilot has lined it up, and it holds nothing yet."""
        return bool(self.consent) and self.awaits_preparation and not self.snapshots

    @property
    def yolo(self) -> bool:
        return self.permissions == Permissions.ALL

    @property
    def calls_for_confinement(self) -> bool:
        return not (self.yolo or self.attended)

    @property
    def is_halted(self) -> bool:
        return self.state in machine.HALTED

    @property
    def is_open(self) -> bool:
        return self.state in machine.OPEN

    @property
    def is_in_copy(self) -> bool:
        return self.place == Run.Place.COPY

    @property
    def can_be_taken_back(self) -> bool:
        return self.snapshots is not None

    @property
    def is_undone(self) -> bool:
        return self.state == machine.State.REJECTED and "after" in (self.snapshots or {})

    @property
    def beyond_taking_back(self) -> list[str]:
        """The warnings about what a run in the folder did that Reject cannot take back."""
        codes = () if self.is_in_copy else ("ignored_changed", "stays_behind", "left_out", "history_changed")
        return [warning["message"] for warning in self.warnings if warning["code"] in codes]

    @property
    def touches_uncommitted_work(self) -> bool:
        return any(warning["code"] == "uncommitted_changed" for warning in self.warnings)

    @property
    def checks_passed(self) -> bool:
        return all(check["passed"] for check in self.checks)

    @property
    def spent(self) -> Spent:
        return Spent(self.turns, self.seconds, self.cost_usd or 0)

    @property
    def cost_left(self) -> float:
        return max(0, self.allowed.cost_usd - self.spent.cost_usd)

    @property
    def allowed(self) -> Spent:
        """How much may be spent in all before the run pauses."""
        before = Spent(*self.spent_at_renewal)
        seconds = before.seconds + 60 * self.max_minutes
        return Spent(before.turns + self.max_turns, seconds, self.cost_ceiling or before.cost_usd + self.max_cost_usd)
