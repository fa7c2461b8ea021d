"""Opens the operator's browser, unlocked, with no secret on its command line."""

import threading
import webbrowser
from contextlib import suppress

from django.conf import settings
from django.template.loader import render_to_string

from config.gate.credentials import OPERATOR_TOKEN, launch_ticket
from core.files import write_private


def open_browser(origin: str) -> None:
    """For the server itself. Some browsers keep the call waiting until they close."""
    threading.Thread(target=open_unlocked, args=[origin, OPERATOR_TOKEN], daemon=True).start()


def open_unlocked(origin: str, token: str) -> bool:
    """Says whether there was a browser."""
    return _show(render_to_string("config/launch.html", {"url": f"{origin}/unlock?ticket={launch_ticket(token)}"}))


def show_problem(problem: str) -> None:
    # The problem may be that the state folder cannot be written.
    with suppress(OSError):
        _show(render_to_string("config/launch_failed.html", {"problem": problem}))


def _show(html: str) -> bool:
    # Other users can read a command line, but not this file.
    page = settings.STATE_DIR / "open.html"
    write_private(page, html.encode(), sync=False)
    return webbrowser.open(page.as_uri())
