"""A mirror of `missions.json`, for the Django admin."""

from django.db import models


class MissionRow(models.Model):
    # Ids in the file are opaque and may not fit a URL, so a row's key is a digest of its id.
    key = models.CharField(primary_key=True, max_length=32)
    digest = models.CharField(max_length=32)
    mission_id = models.TextField("id")
    title = models.TextField()
    outcome = models.TextField()
    active = models.BooleanField()
    in_progress = models.BooleanField(default=False)
    measure = models.TextField(default="")
    facts = models.TextField(default="")
    goals_done = models.PositiveIntegerField()
    goal_count = models.PositiveIntegerField("goals")
    deadline = models.DateTimeField(null=True)
    created_at = models.DateTimeField(null=True)
    achieved = models.BooleanField(null=True)

    class Meta:
        ordering = ["-created_at", "mission_id"]
        verbose_name = "mission"

    def __str__(self) -> str:
        return self.title or self.mission_id


class GoalRow(models.Model):
    key = models.CharField(primary_key=True, max_length=32)
    mission = models.ForeignKey(MissionRow, models.CASCADE, related_name="goals")
    goal_id = models.TextField("id")
    position = models.PositiveIntegerField()
    num = models.BigIntegerField("number")
    title = models.TextField()
    actor = models.CharField(max_length=8, choices=[("hermes", "Agent"), ("human", "Human")])
    done = models.BooleanField()
    done_when = models.TextField()
    estimate = models.TextField()
    ready = models.BooleanField(default=False)
    after = models.TextField("comes after", default="")
    due = models.DateField(null=True)
    deliverables = models.TextField(default="")
    attended = models.BooleanField(default=False)
    full_prompt = models.TextField()
    notes = models.TextField()

    class Meta:
        ordering = ["mission", "position"]
        verbose_name = "goal"

    def __str__(self) -> str:
        return self.title or self.goal_id
