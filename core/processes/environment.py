import os

from django.conf import settings

from core.redaction import OUR_TOKEN

# CLAUDECODE would make Claude Code take itself for a session inside another.
_WITHHELD = {"PYTHONPATH", "PYTHONHOME", "HERMES_DASHBOARD_ADMIN", "FORCE_COLOR", "CLICOLOR_FORCE", "CLAUDECODE", "TZ"}
_PLAIN_UTF8 = {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "NO_COLOR": "1"}


def child_environment() -> dict[str, str]:
    """The operator's environment, without what is ours or Django's."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in _WITHHELD and not name.startswith("DJANGO_") and not OUR_TOKEN.search(value)
    }
    zone = {"TZ": settings.OPERATOR_TZ} if settings.OPERATOR_TZ else {}
    return {**inherited, **zone, **_PLAIN_UTF8, "HERMES_HOME": str(settings.HERMES_HOME)}
