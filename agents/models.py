from django.db import models

from agents.presentation import Presentation, presentation_of


class AgentRecord(models.Model):
    """A record of something that one agent does, or may do."""

    agent = models.CharField(max_length=32)

    class Meta:
        abstract = True

    @property
    def presentation(self) -> Presentation:
        return presentation_of(self.agent)
