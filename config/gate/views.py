from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.presentation import DEFAULT_AGENT
from config.gate import credentials
from config.gate.checks import InvalidToken
from core.tokens import agent_token_mint

KEY_HEADER = "X-Mission-Control-Key"
# The longest that browsers allow. Each visit renews it.
COOKIE_AGE = timedelta(days=400)


@require_safe
def unlock(request: HttpRequest) -> HttpResponse:
    token, ticket = request.GET.get("token", "").strip(), request.GET.get("ticket", "")
    if not (credentials.is_operator_token(token) or credentials.is_launch_ticket(ticket)):
        raise InvalidToken("That token is wrong or from an earlier start; `mission-control token` prints today's.")
    # A fragment reaches the page's script, but no server and no log.
    response = redirect(f"{reverse('board', args=[DEFAULT_AGENT])}#key={credentials.browser_key()}")
    _set_unlock_cookie(response)
    return response


class TokenView(APIView):
    def get(self, request: Request) -> Response:
        if not constant_time_compare(request.headers.get(KEY_HEADER, ""), credentials.browser_key()):
            raise InvalidToken("This browser is locked; unlock it with the token from `mission-control token`.")
        response = Response({"ok": True, "token": credentials.OPERATOR_TOKEN})
        _set_unlock_cookie(response)
        return response


class AgentTokenView(APIView):
    def post(self, request: Request) -> Response:
        token, expires_at = agent_token_mint()
        return Response({"ok": True, "token": token, "expires_at": expires_at})


def _set_unlock_cookie(response: HttpResponse) -> None:
    response.set_cookie(
        settings.UNLOCK_COOKIE_NAME, credentials.unlock_cookie(), COOKIE_AGE, httponly=True, samesite="Lax"
    )
