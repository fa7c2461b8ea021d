import os
import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from agents.models import AgentRecord


class Project(models.Model):
    """A code folder, or a `graph.json`, of whose knowledge graph we keep a copy."""

    DEMO_ID = uuid.UUID(int=1)

    class State(models.TextChoices):
        BUILDING = "building"
        READY = "ready"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.TextField()
    path = models.TextField(unique=True)
    is_import = models.BooleanField(default=False)
    hue = models.PositiveSmallIntegerField(default=0)
    state = models.CharField(max_length=8, choices=State, default=State.BUILDING)
    problem = models.TextField(blank=True)
    node_count = models.PositiveIntegerField(default=0)
    edge_count = models.PositiveIntegerField(default=0)
    community_count = models.PositiveIntegerField(default=0)
    extracted_count = models.PositiveIntegerField(default=0)
    dropped_link_count = models.PositiveIntegerField(default=0)
    # Empty until it has a graph.
    built_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_demo(self) -> bool:
        return self.id == self.DEMO_ID

    @property
    def chip(self) -> str:
        return f"Chatting with {self.name}"

    @property
    def source_is_gone(self) -> bool:
        return not (self.is_demo or os.path.exists(self.path))  # noqa: PTH110

    @property
    def workspace(self) -> str:
        return "" if self.is_import or self.source_is_gone else self.path

    @property
    def folder(self) -> Path:
        return settings.STATE_DIR / "graphs" / str(self.id)

    @property
    def graph_file(self) -> Path:
        return self.folder / "graph.json"

    @property
    def index_file(self) -> Path:
        return self.folder / "index.sqlite3"


class Conversation(AgentRecord):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Another app names its own purpose, which keeps its conversations out of the chat's list.
    purpose = models.CharField(max_length=16, default="chat")
    # The agent's id for it. Empty until the agent has something to resume.
    session_id = models.CharField(max_length=128, blank=True, db_index=True)
    title = models.TextField()
    workspace = models.TextField()
    context_label = models.TextField(blank=True)
    context = models.TextField(blank=True)
    # An `agents.personas.persona.Casting`.
    persona = models.JSONField(null=True, blank=True)
    project = models.ForeignKey(Project, models.SET_NULL, null=True, blank=True, related_name="+")
    # Whether it began outside Mission Control, so that the agent holds its first messages.
    adopted = models.BooleanField(default=False)
    # Conversations that have the same scope share their rules. Without one, its rules are its own.
    scope = models.TextField(blank=True)
    cost_usd = models.FloatField("known cost in USD", default=0)
    # The agent's own figure, where it reports only that. It can start again from nothing.
    running_total_usd = models.FloatField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def rule_scope(self) -> str:
        return self.scope or str(self.id)


class Rule(AgentRecord):
    """Something that the operator always allows an agent, within one conversation or one scope."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    scope = models.TextField(db_index=True)
    tool = models.TextField()
    # It is compared letter for letter, and is no pattern.
    covers = models.TextField()
    # Where it holds, or empty for any private copy. What is harmless in a copy may not be so elsewhere.
    folder = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.covers.removeprefix("exactly: ").removeprefix("for ").removeprefix("starting: ")

    @property
    def is_for_a_site(self) -> bool:
        return self.covers.startswith("for the site ")


class Turn(models.Model):
    """A prompt and what came of it. The outcome is filled in from its events when it ends."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        AGENT_FAILED = "agent_failed", "Failed"
        AUTH_FAILED = "auth_failed", "Login refused"
        TIMEOUT = "timeout", "Timed out"
        STOPPED = "stopped"
        INTERRUPTED = "interrupted"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns")
    # The agent's id for the conversation at the time, which can change as it grows.
    session_id = models.CharField(max_length=128, blank=True, db_index=True)
    prompt = models.TextField()
    images = models.JSONField(default=list)
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=16, choices=State, default=State.RUNNING, db_index=True)
    reply = models.TextField(blank=True)
    details = models.JSONField(default=dict)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["started_at"]
        indexes = [models.Index(fields=["conversation", "started_at"])]

    def __str__(self) -> str:
        return self.prompt[:80]

    @property
    def is_running(self) -> bool:
        return self.state == Turn.State.RUNNING


class Entry(models.Model):
    """One event of a turn's journal, as the API streams it."""

    pk = models.CompositePrimaryKey("turn", "number")
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=8)
    data = models.JSONField()

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.number} {self.name}"

    @property
    def is_last(self) -> bool:
        return self.name in ("done", "error")
