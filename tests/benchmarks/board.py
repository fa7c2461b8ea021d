"""The board in a real browser, with 100 missions."""

import statistics
import time

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.rows import Row
from tests.browser.helpers import visit
from tests.support import chromium
from tests.support.plans import make_store
from tests.support.server import Server

WATCH_TITLE = """window.seen = {};
    void new MutationObserver(() => (seen[document.querySelector("h1").textContent] ??= Date.now()))
        .observe(document.querySelector("main"), {subtree: true, characterData: true, childList: true})"""


def measure(folder):
    server, store = Server(folder), make_store(100)
    server.write(store)
    server.start()
    try:
        with sync_playwright() as playwright:
            page = chromium.launch(playwright).new_page()
            kilobytes = first_load(page, server) / 1000
            yield Row("First load of the board", f"{kilobytes:.0f} KB", "", "under 120 KB", kilobytes < 120)
            delays = [outside_edit(page, server, store, f"Edit {number}") for number in range(30)]
            measured = f"{statistics.median(delays):.0f} ms, slowest {max(delays):.0f}"
            yield Row("Outside edit to the page", measured, "", "150 ms", max(delays) <= 150)
        mebibytes = psutil.Process(server.process.pid).memory_info().rss / 2**20
        yield Row("Idle memory after that", f"{mebibytes:.0f} MiB", "", "under 120 MiB", mebibytes < 120)
    finally:
        server.stop()


def first_load(page, server):
    """Bytes on the wire, headers included, from the unlock link until the page is live and quiet."""
    received = []
    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    session.send("Network.enable")
    visit(page, server.unlock_url)
    page.wait_for_load_state("networkidle")
    return sum(received)


def outside_edit(page, server, store, title):
    page.evaluate(WATCH_TITLE)
    page.wait_for_timeout(200)
    store["missions"][store["active"]]["title"] = title
    server.write(store)
    written = time.time() * 1000
    page.get_by_role("heading", name=title).wait_for()
    return page.evaluate("(title) => seen[title]", title) - written
