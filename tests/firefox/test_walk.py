import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys

from tests.support.autopilot import Crew, piloted_goal
from tests.support.folders import names_in
from tests.support.planning import QUESTIONS
from tests.support.plans import make_plan
from tests.support.server import wait_until

pytestmark = pytest.mark.only("claude-code")

FOCUSED = (
    "const it = document.activeElement; return it === document.body ? '' : (it.labels?.[0] ?? it).innerText.trim()"
)


def holds(browser, expression):
    def is_true():
        # A script fails while one page gives way to the next.
        with suppress(WebDriverException):
            return browser.execute_script(f"return {expression}")

    return wait_until(is_true, timeout=60)


def shows(browser, words):
    holds(
        browser,
        f"document.documentElement.dataset.connection === 'live' && document.body.innerText.includes({words!r})",
    )


def keys(browser, *typed):
    ActionChains(browser).send_keys(*typed).perform()


def tab_to(browser, label):
    shows(browser, label)
    browser.execute_script("document.querySelector('.skip-link').focus()")
    for _ in range(80):
        keys(browser, Keys.TAB)
        if browser.execute_script(FOCUSED).startswith(label):
            return
    raise AssertionError(f"Tab never reaches {label}")


def press(browser, label):
    tab_to(browser, label)
    keys(browser, Keys.ENTER)


def test_from_a_wish_to_the_verdict_by_keyboard_alone(rig, firefox):
    goals = [piloted_goal(1, []), piloted_goal(2, [1]), piloted_goal(3, [2], actor="human")]
    rig.model.says(QUESTIONS, make_plan(title="Fill the glazing class", mini_goals=goals))
    firefox.get(rig.server.unlock_url)
    shows(firefox, "What do you want")
    firefox.get(f"{rig.server.url}/agents/claude-code")

    tab_to(firefox, "Tell Claude Code what you want")
    keys(firefox, "Fill my Saturday class")
    press(firefox, "Plan a mission")
    press(firefox, "Write the plan")
    press(firefox, "Set active mission")
    Crew(rig.model)
    press(firefox, "Put on autopilot")
    press(firefox, "Start autopilot")
    press(firefox, "Review 2 results")
    press(firefox, "Accept and next")
    shows(firefox, "Step 2 is done")
    press(firefox, "Accept")
    shows(firefox, "Undo")
    press(firefox, "Today")
    press(firefox, "Mark done")
    press(firefox, "Yes, achieved")

    assert wait_until(lambda: rig.server.missions()["mission"].get("verdict"))["achieved"] is True
    assert names_in(rig.server.home / "Missions/fill-the-glazing-class") == ["1.txt", "2.txt"]


class SlowLine(socketserver.ThreadingTCPServer):
    """Passes everything on to the server, but holds the request for the buttons' script until it is let through."""

    daemon_threads = True

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", self.server.port)) as onward:
                threading.Thread(target=self.relay, args=[onward, self.request], daemon=True).start()
                self.relay(self.request, onward)

        def relay(self, source, target):
            with suppress(OSError):
                while data := source.recv(65536):
                    if data.startswith(b"GET /static/core/actions"):
                        self.server.is_clear.wait(60)
                    target.sendall(data)

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.port, self.is_clear, self.url = port, threading.Event(), f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()


def test_click_before_the_scripts_have_come_still_counts(rig, firefox):
    draft_id = rig.server.post("preview", make_plan(title="Eager")).json()["draft_id"]
    with SlowLine(rig.server.port) as line:
        firefox.get(rig.server.unlock_url.replace(rig.server.url, line.url))
        holds(firefox, "location.hash.startsWith('#key=')")
        firefox.get(f"{line.url}/agents/hermes/drafts/{draft_id}{firefox.execute_script('return location.hash')}")
        commit = holds(firefox, "[...document.querySelectorAll('button')].find((b) => /Set active/.test(b.innerText))")

        # Firefox itself drops input in a page's first moments. The focus shows that a click has reached the page.
        wait_until(lambda: commit.click() or firefox.switch_to.active_element == commit)
        assert firefox.execute_script("return document.documentElement.dataset.connection") == "connecting"
        line.is_clear.set()

        assert wait_until(lambda: rig.server.missions()["mission"])["title"] == "Eager"
        line.shutdown()
