from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, DateTimeField

from agents.health import first_ready
from config.gate import credentials
from config.gate.checks import InvalidToken
from core.endpoints import get, post
from core.outputs import Fields, answer
from core.tokens import agent_token_mint

KEY_HEADER = "X-Mission-Control-Key"
# Browsers keep a cookie for at most 400 days, so each visit renews it.
COOKIE_AGE = timedelta(days=400)


def unlock(request: HttpRequest) -> HttpResponse:
    token, ticket = request.GET.get("token", "").strip(), request.GET.get("ticket", "")
    if not (credentials.is_operator_token(token) or credentials.is_launch_ticket(ticket)):
        raise InvalidToken("That token is wrong or from an earlier start; `mission-control token` prints today's.")
    # The key goes in the URL's fragment, which the page's script can read but which reaches no server and no log.
    response = redirect(f"{reverse('board', args=[first_ready()])}#key={credentials.browser_key()}")
    _set_unlock_cookie(response)
    return response


@get("Exchange a browser key", gives=answer("Token", token=CharField()), request_headers=(KEY_HEADER,))
def operator_token(request: Request) -> Response:
    if not constant_time_compare(request.headers.get(KEY_HEADER, ""), credentials.browser_key()):
        raise InvalidToken("This browser is locked; unlock it with the token from `mission-control token`.")
    response = Response({"token": credentials.OPERATOR_TOKEN})
    _set_unlock_cookie(response)
    return response


@post("Mint an agent token", gives=answer("AgentToken", token=CharField(), expires_at=DateTimeField()))
def agent_token(request: Request) -> Fields:
    token, expires_at = agent_token_mint()
    return {"token": token, "expires_at": expires_at}


def _set_unlock_cookie(response: HttpResponse) -> None:
    response.set_cookie(
        settings.UNLOCK_COOKIE_NAME, credentials.unlock_cookie(), COOKIE_AGE, httponly=True, samesite="Lax"
    )
