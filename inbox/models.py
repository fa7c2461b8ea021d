from django.db import models
from django.utils import timezone

from runs.models import Run


class Event(models.Model):
    """Something that a run or an agent did. Ticks and verdicts are not stored, since `missions.json` dates them."""

    at = models.DateTimeField(default=timezone.now)
    mission_id = models.TextField()
    goal_id = models.TextField()
    # The goal's title at the time.
    title = models.TextField()
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="+")
    what = models.TextField()
    words = models.TextField(blank=True)

    class Meta:
        ordering = ["-at", "-id"]
        indexes = [
            models.Index(fields=["at"], name="events_by_time"),
            models.Index(fields=["mission_id", "at"], name="events_of_a_mission"),
        ]

    def __str__(self) -> str:
        return f"{self.what}: {self.title}"


class Destination(models.Model):
    """Where notifications go. Its URL holds secrets, so it is in no answer, page, log or admin."""

    url = models.TextField(unique=True)
    # Such as "Telegram".
    service = models.TextField()
    added_at = models.DateTimeField(default=timezone.now)
    # When the last message to it failed, if it did.
    failed_at = models.DateTimeField(null=True, blank=True)
    # The keys of the news that it has yet to take.
    owed = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.service


class Told(models.Model):
    """News that has been sent, or that was already there when the first destination was added."""

    key = models.TextField(primary_key=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key
