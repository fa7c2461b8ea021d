"""Who made a request. The gate decides it once; views only read it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from django.conf import settings

SCOPE_KEY = "caller"


class Role(StrEnum):
    OPERATOR = "operator"
    AGENT = "agent"
    VISITOR = "visitor"
    SERVER = "server"


@dataclass(frozen=True)
class Caller:
    role: Role
    demo: bool = False
    from_page: bool = False

    @property
    def sees_private(self) -> bool:
        return self.role is Role.OPERATOR and not self.demo

    @property
    def blocked_by(self) -> Literal["demo", "locked", "admin_off"] | None:
        """Why a page shows its write buttons disabled, if it does."""
        if self.demo:
            return "demo"
        if self.role is not Role.OPERATOR:
            return "locked"
        return None if settings.ADMIN_MODE else "admin_off"


# Stands for the server itself, in work that no request asked for.
SERVER = Caller(Role.SERVER)


def caller_of(request: Any) -> Caller:
    """Takes a Django or DRF request, or a consumer. It raises `KeyError` for one that did not pass the gate."""
    caller: Caller = request.scope[SCOPE_KEY]
    return caller
