from django.db import models

from agents.permissions import Network


class Reach(models.Model):
    """How far the operator lets an agent reach beyond the place where it works."""

    network = models.CharField(max_length=8, choices=Network, default=Network.PACKAGES)
    # The full paths of further folders that confined commands may write to.
    also_writable = models.JSONField(default=list)

    class Meta:
        abstract = True
