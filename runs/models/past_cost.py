from django.db import models


class PastCost(models.Model):
    """What a deleted run had cost. It stays spent, for its mission and for autopilot's budget."""

    mission_id = models.TextField(db_index=True)
    # Null where its agent reported no cost.
    cost_usd = models.FloatField(null=True, blank=True)
    was_on_autopilot = models.BooleanField()

    def __str__(self) -> str:
        return self.mission_id
