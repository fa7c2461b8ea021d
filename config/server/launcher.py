"""Opens the operator's browser, unlocked, with no secret on its command line."""

import threading
import webbrowser

from django.conf import settings
from django.template.loader import render_to_string

from config.gate.credentials import launch_ticket
from core.files import write_private


def open_browser(origin: str) -> None:
    # Other users can read a command line, but not this file.
    page = settings.STATE_DIR / "open.html"
    html = render_to_string("config/launch.html", {"url": f"{origin}/unlock?ticket={launch_ticket()}"})
    write_private(page, html.encode(), sync=False)
    # Some browsers keep the call waiting until they close.
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
