from django.db import models
from django.utils import timezone


class Report(models.Model):
    """An agent's word, from its own terminal, that a goal is ready. Nothing has verified it."""

    mission_id = models.TextField()
    goal_id = models.TextField()
    note = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at"]
        constraints = [models.UniqueConstraint(fields=["mission_id", "goal_id"], name="one_report_for_a_goal")]

    def __str__(self) -> str:
        return self.note[:80]
