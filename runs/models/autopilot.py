from django.db import models
from django.utils import timezone

from agents.models import AgentRecord
from agents.permissions import Network, Permissions
from core.parts import optional_part
from runs.models.examination import Examiner
from runs.models.parts import Terms

# Less than this is a rounding error, and buys nothing.
LEAST_COST = 1e-6


class Autopilot(models.Model):
    """The terms on which the operator lets a mission's goals run with nobody at hand."""

    class State(models.TextChoices):
        ON = "on"
        PAUSED = "paused"
        OFF = "off"

    mission_id = models.TextField(unique=True)
    state = models.CharField(max_length=8, choices=State, default=State.ON)
    # Why it paused by itself. It is empty if the operator paused it.
    reason = models.TextField(blank=True)
    workspace = models.TextField()
    # Where accepted work goes, if not into the folder.
    branch = models.TextField(blank=True)
    setup = models.TextField(blank=True)
    permissions = models.CharField(max_length=8, choices=Permissions, default=Permissions.EDITS)
    network = models.CharField(max_length=8, choices=Network, default=Network.PACKAGES)
    also_writable = models.JSONField(default=list)
    # The ids of the goals that the operator saw and kept from it. Any other goal without a consent came later.
    left_out = models.JSONField(default=list)
    # The operator has agreed that it may work on a computer that cannot confine commands.
    unconfined = models.BooleanField(default=False)
    parallel = models.PositiveSmallIntegerField()
    work_ahead = models.BooleanField()
    earlier_checks = models.BooleanField(default=True)
    examiner = optional_part(Examiner)
    # These two bound each run, and the cost bounds all of them together.
    max_turns = models.PositiveIntegerField()
    max_minutes = models.FloatField()
    max_cost_usd = models.FloatField()
    cost_at_renewal = models.FloatField(default=0)
    consented_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.mission_id

    @property
    def is_on(self) -> bool:
        return self.state == Autopilot.State.ON

    @property
    def is_off(self) -> bool:
        return self.state == Autopilot.State.OFF

    @property
    def terms(self) -> Terms:
        return Terms(Permissions(self.permissions), Network(self.network), list(self.also_writable))

    @property
    def budget(self) -> float:
        return self.cost_at_renewal + self.max_cost_usd

    def is_spent_at(self, cost_usd: float) -> bool:
        return self.budget - cost_usd < LEAST_COST


class Consent(AgentRecord):
    """The operator's leave for one run of one goal."""

    autopilot = models.ForeignKey(Autopilot, models.CASCADE, related_name="consents")
    goal_id = models.TextField()
    model = models.TextField(blank=True)
    checks = models.JSONField(default=list)
    # An `agents.personas.persona.Casting`, so that the run gets the persona as it was at the consent.
    persona = models.JSONField(null=True, blank=True)
    # A digest of what `missions.json` said about the goal, and of that together with the operator's own choices.
    shown = models.TextField()
    terms = models.TextField()
    # It is set in the transaction that stores the goal's run, so no crash can have a goal start twice.
    is_used = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["autopilot", "goal_id"], name="one_consent_for_a_goal")]

    def __str__(self) -> str:
        return self.goal_id
