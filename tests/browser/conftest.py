import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import visit
from tests.support import chromium

expect.set_options(timeout=15_000)


# Not wider: Playwright's event loop would still be running in later tests.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def open_page(browser):
    """Opens a fresh browser profile. A script error, a CSP violation or an outside request fails the test."""
    contexts, faults = [], []

    def open_(server, path="/agents/hermes", *, unlocked=True, width=1440, **options):
        context = browser.new_context(
            base_url=server.url,
            viewport={"width": width, "height": 900 if width > 600 else 844},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on(
            "request", lambda sent: sent.url.removeprefix("blob:").startswith(server.url) or faults.append(sent)
        )
        page = context.new_page()
        if unlocked:
            visit(page, server.unlock_url)
        visit(page, path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
