"""Agent tokens. They live in memory only, so none outlasts the server."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.utils import timezone

LIFETIME = timedelta(hours=2)

_expiry_by_digest: dict[str, datetime | None] = {}


def agent_token_issue(*, expires_at: datetime | None) -> str:
    """Make a token. With no expiry it is good until the server stops."""
    token = f"mc_agent_{secrets.token_hex(24)}"
    _expiry_by_digest[_digest(token)] = expires_at
    return token


def agent_token_mint() -> tuple[str, datetime]:
    expires_at = timezone.now() + LIFETIME
    return agent_token_issue(expires_at=expires_at), expires_at


def is_agent_token(token: str) -> bool:
    digest = _digest(token)
    if digest not in _expiry_by_digest:
        return False
    expires_at = _expiry_by_digest[digest]
    return expires_at is None or timezone.now() < expires_at


def _digest(token: str) -> str:
    # Tokens are looked up by digest, so that the time a lookup takes gives away nothing of a real token.
    return hashlib.sha256(token.encode()).hexdigest()
