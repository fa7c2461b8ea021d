"""The gate's checks, in the order that the API promises."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from config.gate import credentials, levels
from core.caller import Caller, Role
from core.errors import Refusal
from core.tokens import is_agent_token

TOKEN_HEADER = "x-claude-os-token"
PAGE_HEADER = "x-mission-control-page"
SAFE_METHODS = {"GET", "HEAD", "OPTIONS"}

_LOOPBACK_HOST = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::[0-9]{1,5})?")


class LoopbackOnly(Refusal):
    code, status = "loopback_only", 403


class BadOrigin(Refusal):
    code, status = "bad_origin", 403


class InvalidToken(Refusal):
    code, status = "invalid_token", 403


class ForbiddenScope(Refusal):
    code, status = "forbidden_scope", 403


class AdminDisabled(Refusal):
    code, status = "admin_disabled", 403


class DemoMode(Refusal):
    code, status = "demo_mode", 403


def admit(scope: Mapping[str, Any]) -> Caller:
    """Say who is calling, or raise the first refusal that applies."""
    headers = _headers(scope)
    _check_loopback(scope, headers)
    _check_origin(headers)

    path = scope["path"]
    writes = scope.get("method", "GET") not in SAFE_METHODS
    caller = Caller(
        role=_role(headers, cookie_counts=not writes),
        demo="1" in parse_qs(scope["query_string"].decode("latin-1")).get("demo", ()),
        from_page=PAGE_HEADER in headers,
    )
    if not writes and (levels.LOCAL.fullmatch(path) or (caller.demo and levels.DEMO.fullmatch(path))):
        return caller
    if caller.role is Role.VISITOR:
        raise InvalidToken(
            "Send a current token in X-Claude-OS-Token: `mission-control token` prints the operator's, "
            "and a freshly copied planning prompt carries a new one for an agent."
        )
    if caller.role is Role.AGENT and not (writes and levels.AGENT_SCOPE.fullmatch(path)):
        raise ForbiddenScope("An agent token cannot do this; ask the operator to do it in Mission Control.")
    if writes and not settings.ADMIN_MODE:
        raise AdminDisabled("Admin mode is off; restart with HERMES_DASHBOARD_ADMIN=1 to make changes.")
    if writes and caller.demo:
        raise DemoMode("The demo never saves anything; switch Demo off to make changes.")
    return caller


def _headers(scope: Mapping[str, Any]) -> dict[str, str]:
    """A repeated header is joined, so that a second Host, Origin or token matches nothing."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1").lower(), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}; {value}" if name in headers else value
    return headers


def _check_loopback(scope: Mapping[str, Any], headers: Mapping[str, str]) -> None:
    peer = scope.get("client")
    # daphne takes root_path from a request header, and it would shift the path that routes see.
    relayed = scope.get("root_path") or any(
        name in ("forwarded", "x-real-ip") or name.startswith("x-forwarded-") for name in headers
    )
    is_local = peer and ipaddress.ip_address(peer[0]).is_loopback
    if relayed or not is_local or not _LOOPBACK_HOST.fullmatch(headers.get("host", "")):
        raise LoopbackOnly("Call Mission Control from its own machine, at 127.0.0.1 and without a proxy.")


def _check_origin(headers: Mapping[str, str]) -> None:
    own = f"http://{headers['host']}"
    if headers.get("origin", own) != own:
        raise BadOrigin("Other web pages cannot call Mission Control; use its own page or a script.")


def _role(headers: Mapping[str, str], *, cookie_counts: bool) -> Role:
    # Whoever sends a token is judged by it alone: a bad one never falls back to the cookie.
    if (token := headers.get(TOKEN_HEADER)) is not None:
        if credentials.is_operator_token(token):
            return Role.OPERATOR
        return Role.AGENT if is_agent_token(token) else Role.VISITOR
    cookie = parse_cookie(headers.get("cookie", "")).get(settings.UNLOCK_COOKIE_NAME)
    if cookie_counts and cookie and constant_time_compare(cookie, credentials.unlock_cookie()):
        return Role.OPERATOR
    return Role.VISITOR
