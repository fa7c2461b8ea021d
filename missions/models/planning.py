import uuid
from dataclasses import replace
from itertools import zip_longest
from typing import Any, cast

from django.db import models

from agents.models import AgentRecord
from missions import dates
from missions.document import Mission
from missions.plans.goal_keys import keys_by_title
from missions.plans.revising import mission_revised
from missions.plans.validation import Plan, mission_from_plan, new_mission_id


class Subject(models.Model):
    """What a plan is for. It passes from a planning to its draft, and from one version to the next."""

    # The mission's folder.
    workspace = models.TextField(blank=True)
    # The ids of uploaded files, which go to that folder when the plan is committed.
    attachments = models.JSONField(default=list, blank=True)
    # For a revision of a saved mission: its id, and what was left of it then, as a plan.
    revises = models.TextField(blank=True)
    baseline = models.JSONField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def subject(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in Subject._meta.fields}


class Draft(Subject):
    """A stored plan that awaits the operator. Its plan never changes: an edit or a revision is a new version."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    plan = models.JSONField()
    # One for each goal, handed on from the version before. A first version has none, and nor has a mission's revision.
    inherited_keys = models.JSONField(default=list, blank=True)
    # The versions of one plan share a lineage, of which one is current.
    lineage = models.UUIDField(default=uuid.uuid4, db_index=True)
    version = models.PositiveIntegerField(default=1)
    is_current = models.BooleanField(default=True)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # Chosen before the commit, so that a commit repeated after a crash finds its mission.
    mission_id = models.CharField(max_length=64, unique=True, default=new_mission_id)
    by_agent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    committed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.plan["title"])

    @property
    def goal_keys(self) -> list[str]:
        return list(self.inherited_keys or keys_by_title(self.plan["mini_goals"]))

    @property
    def saved_as(self) -> str:
        """The id of the mission that it becomes, or changes."""
        return self.revises or self.mission_id

    def applied_to(self, mission: Mission) -> Mission:
        return mission_revised(mission, baseline=cast(Plan, self.baseline), revision=self.plan)

    def as_mission(self) -> Mission:
        """The mission that a commit at this moment would make."""
        mission = mission_from_plan(self.plan, mission_id=self.mission_id, start=dates.now())
        return replace(mission, workspace=self.workspace)


class Planning(Subject, AgentRecord):
    """An agent's work on a draft: from a wish through its questions, or from a draft or mission by an instruction."""

    class State(models.TextChoices):
        ASKING = "asking"
        WAITING = "waiting"
        WRITING = "writing"
        DONE = "done"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    wish = models.TextField(blank=True)
    # What the agent is shown of the project's graph, the folder and the attachments.
    grounding = models.TextField(blank=True)
    questions = models.JSONField(default=list)
    answers = models.JSONField(default=list)
    base = models.ForeignKey(Draft, models.CASCADE, null=True, blank=True, related_name="revisions")
    instruction = models.TextField(blank=True)
    # Why the agent's last try came to nothing.
    problem = models.TextField(blank=True)
    draft = models.ForeignKey(Draft, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return (self.instruction or self.wish)[:200]

    @property
    def is_revision(self) -> bool:
        return bool(self.base_id or self.revises)

    @property
    def is_working(self) -> bool:
        return self.state in (Planning.State.ASKING, Planning.State.WRITING)

    @property
    def exchanges(self) -> list[tuple[str, str]]:
        return list(zip_longest(self.questions, self.answers, fillvalue=""))
