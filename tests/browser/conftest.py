from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.helpers import visit
from tests.support import chromium

KEY_ITEM = "mission-control-key"

expect.set_options(timeout=15_000)


# Playwright keeps an event loop running in this thread, where Django then refuses to use the database.
# So the browser must be closed before the tests of any other folder run.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


def unlocked_profile(server):
    """The cookie and key that the unlock link leaves in a browser. Setting them saves each test a page load."""
    client, key = server.unlocked_client()
    with closing(client):
        cookies = [
            {"name": name, "value": value, "url": server.url, "httpOnly": True, "sameSite": "Lax"}
            for name, value in client.cookies.items()
        ]
    return {
        "cookies": cookies,
        "origins": [{"origin": server.url, "localStorage": [{"name": KEY_ITEM, "value": key}]}],
    }


def close_profile(context):
    """Chromium forgets a request to close a page that is just changing documents, and Playwright would wait for ever.

    With `run_before_unload` it does not wait, so we can ask again.
    """
    while context.pages:
        page = context.pages[0]
        with suppress(Error), page.expect_event("close", timeout=2_000):
            page.close(run_before_unload=True)
    context.close()


@pytest.fixture
def open_page(browser):
    """Opens a fresh browser profile. A script error, a CSP violation or an outside request fails the test."""
    contexts, faults = [], []

    def open_(server, path="/agents/hermes", *, unlocked=True, width=1440, **options):
        context = browser.new_context(
            base_url=server.url,
            viewport={"width": width, "height": 900 if width > 600 else 844},
            permissions=["clipboard-read", "clipboard-write"],
            storage_state=unlocked_profile(server) if unlocked else None,
            **options,
        )
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on(
            "request", lambda sent: sent.url.removeprefix("blob:").startswith(server.url) or faults.append(sent)
        )
        page = context.new_page()
        visit(page, path)
        return page

    yield open_
    for context in contexts:
        close_profile(context)
    assert faults == []
