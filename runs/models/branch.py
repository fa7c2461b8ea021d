from django.db import models


class MissionBranch(models.Model):
    """The branch that the operator last chose for a mission's work.

    `missions.json` names it too, but other programs can edit that file, so Push and Merge go by this.
    """

    mission_id = models.TextField(unique=True)
    workspace = models.TextField()
    name = models.TextField()
    # The branch that it is meant to be merged into. It is empty if there is none, as for `main` itself.
    base = models.TextField(blank=True)
    # The last commit before its own.
    start = models.TextField()
    # What we last pushed, and the address that the remote printed.
    pushed = models.TextField(blank=True)
    link = models.TextField(blank=True)
    # Why the last push failed, if it did.
    refusal = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "mission branches"

    def __str__(self) -> str:
        return self.name
