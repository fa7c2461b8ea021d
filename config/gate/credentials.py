"""The operator's token, which is new at each start, and what an unlocked browser keeps across starts."""

import secrets
from pathlib import Path

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.utils.crypto import constant_time_compare, salted_hmac

from core.files import write_private

OPERATOR_TOKEN = f"mc_operator_{secrets.token_hex(24)}"
LAUNCH_TICKET_SECONDS = 120


def is_operator_token(token: str) -> bool:
    return constant_time_compare(token, OPERATOR_TOKEN)


def launch_ticket(token: str = OPERATOR_TOKEN) -> str:
    """Unlocks the browser that `serve` or `open` opens, without handing it that server's token."""
    return _tickets(token).sign("launch")


def is_launch_ticket(ticket: str) -> bool:
    try:
        _tickets(OPERATOR_TOKEN).unsign(ticket, max_age=LAUNCH_TICKET_SECONDS)
    except BadSignature:
        return False
    return True


def browser_secret_file() -> Path:
    return settings.STATE_DIR / "browsers" / "secret"


def browsers_lock() -> None:
    """Replace the secret behind every cookie and browser key."""
    write_private(browser_secret_file(), secrets.token_hex(32).encode())


def unlock_cookie() -> str:
    return _derive("cookie")


def browser_key() -> str:
    return _derive("key")


def _tickets(token: str) -> TimestampSigner:
    return TimestampSigner(key=token, salt="launch")


def _derive(purpose: str) -> str:
    # Read each time, because `lock` is another process.
    path = browser_secret_file()
    if not path.exists():
        browsers_lock()
    return salted_hmac(purpose, "browser", secret=path.read_bytes(), algorithm="sha256").hexdigest()
