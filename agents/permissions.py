"""How much an agent may do without asking."""

from django.db import models


class Permissions(models.TextChoices):
    ASK = "ask", "Ask first"
    EDITS = "edits", "Work freely in its folder"
    ALL = "all", "Never ask (yolo)"


NEVER_ASKS = "It runs every tool without asking, and can do whatever you can on this computer, in your folder too."
