import uuid
from dataclasses import replace
from itertools import zip_longest

from django.db import models

from agents.presentation import Presentation, presentation_of
from missions import dates
from missions.document import Mission
from missions.plans.validation import mission_from_plan, new_mission_id


class Draft(models.Model):
    """A stored plan that awaits the operator. Its plan never changes: an edit or a revision is a new version."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    plan = models.JSONField()
    # The versions of one plan share a lineage, of which one is current.
    lineage = models.UUIDField(default=uuid.uuid4, db_index=True)
    version = models.PositiveIntegerField(default=1)
    is_current = models.BooleanField(default=True)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # Chosen before the commit, so that a commit repeated after a crash finds its mission.
    mission_id = models.CharField(max_length=64, unique=True, default=new_mission_id)
    # The folder of the project that it was planned for.
    workspace = models.TextField(blank=True)
    by_agent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    committed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return str(self.plan["title"])

    def as_mission(self) -> Mission:
        """The mission that a commit at this moment would make."""
        mission = mission_from_plan(self.plan, mission_id=self.mission_id, start=dates.now())
        return replace(mission, workspace=self.workspace)


class Planning(models.Model):
    """An agent's work on a draft: from a wish through its questions, or from an earlier draft by an instruction."""

    class State(models.TextChoices):
        ASKING = "asking"
        WAITING = "waiting"
        WRITING = "writing"
        DONE = "done"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    agent = models.CharField(max_length=32)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    wish = models.TextField(blank=True)
    # What the agent is told about the project that it plans for, if any, and that project's folder.
    grounding = models.TextField(blank=True)
    workspace = models.TextField(blank=True)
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
    def presentation(self) -> Presentation:
        return presentation_of(self.agent)

    @property
    def is_working(self) -> bool:
        return self.state in (Planning.State.ASKING, Planning.State.WRITING)

    @property
    def exchanges(self) -> list[tuple[str, str]]:
        return list(zip_longest(self.questions, self.answers, fillvalue=""))
