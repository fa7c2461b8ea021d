"""How much an agent may do without asking."""

from django.db import models


class Permissions(models.TextChoices):
    """Strictest first."""

    ASK = "ask", "Ask first"
    EDITS = "edits", "Work freely in its folder"
    ALL = "all", "Never ask"


class Network(models.TextChoices):
    """What an agent's commands may reach without asking, where the agent can hold them to that. Strictest first."""

    ASK = "ask", "Nothing: ask about each site"
    PACKAGES = "packages", "The usual package registries"
    ANY = "any", "Any site"


NEVER_ASKS = (
    "It is not confined. It runs every tool without asking, and can do whatever you can on this computer, "
    "in your folder too."
)
