from django.db import models


class AcceptedCheck(models.Model):
    """What has become of a check since its goal was accepted. The check itself is on that goal's run."""

    mission_id = models.TextField()
    goal_id = models.TextField()
    command = models.TextField()
    is_retired = models.BooleanField(default=False)
    # From when it last ran on the accepted work. `passed` is null if it could not be run.
    passed = models.BooleanField(null=True, blank=True)
    output = models.TextField(blank=True)
    checked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mission_id", "goal_id", "command"], name="one_record_for_a_check")
        ]

    def __str__(self) -> str:
        return self.command
