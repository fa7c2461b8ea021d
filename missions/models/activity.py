from django.db import models


class Source(models.TextChoices):
    PAGE = "page", "Page"
    REST = "rest", "REST"
    SERVER = "server", "The server itself"


class Activity(models.Model):
    class Action(models.TextChoices):
        PREVIEW = "preview"
        DISCARD = "discard"
        REVERT = "revert"
        COMMIT = "commit"
        EDIT = "edit"
        NOTE = "note"
        VERDICT = "verdict"
        DELETE = "delete"
        RUN = "run"
        REPORT = "report"
        TICK = "tick"
        UNTICK = "untick"
        SET_ACTIVE = "set_active"
        CLEAR = "clear"
        RESTORE = "restore"
        START_AFRESH = "start_afresh"

    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=32, choices=Action)
    summary = models.TextField()
    source = models.CharField(max_length=8, choices=Source)
    role = models.CharField("by", max_length=16)
    mission_id = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "activity"

    def __str__(self) -> str:
        return self.summary
