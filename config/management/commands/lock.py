from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.gate.credentials import browsers_lock


class Command(BaseCommand):
    help = "Lock every unlocked browser."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> str:
        settings.STATE_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        browsers_lock()
        return "Every browser is locked. Unlock one with the token from `mission-control token`."
