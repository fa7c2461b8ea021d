from django.db import models


class Brought(models.Model):
    """The groups of a folder's ignored files that the operator wants in each of its copies."""

    workspace = models.TextField(unique=True)
    groups = models.JSONField(default=list)

    class Meta:
        verbose_name = "choice of ignored files"
        verbose_name_plural = "choices of ignored files"

    def __str__(self) -> str:
        return self.workspace
