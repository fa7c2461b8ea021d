from typing import Any

from django.dispatch import receiver

from chat.signals import waiting_changed
from core import live


@receiver(waiting_changed)
def refresh_the_count(**kwargs: Any) -> None:
    live.changes.ring()
