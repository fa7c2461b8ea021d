"""The real agents behind our server, beside the bare gateway and `hermes chat -Q`."""

import json
import statistics
import subprocess
import time
from contextlib import contextmanager
from dataclasses import replace

from playwright.sync_api import sync_playwright

from tests.benchmarks.rows import Row, median_milliseconds
from tests.browser.helpers import button, send, visit
from tests.support import chromium
from tests.support.model import Step
from tests.support.rig import REAL, Programs, running_rig

WATCH_TASKS = """window.longest = 0;
    new PerformanceObserver((tasks) => tasks.getEntries().forEach((t) => (longest = Math.max(longest, t.duration))))
        .observe({type: "longtask"})"""


def measure(folder):
    with running_rig(folder, Programs.REAL) as rig:
        rig.health()
        yield from first_token(rig)
        for agent in ("hermes", "claude-code"):
            yield long_reply(replace(rig, agent=agent))
        yield page_during_a_long_reply(rig)


def first_token(rig):
    session_id = rig.chat().session_id

    def through_us():
        began = time.perf_counter()
        turn = rig.send(sessionId=session_id).until_text("H")
        waited = time.perf_counter() - began
        turn.finish()
        return waited

    with bare_gateway(rig) as bare:
        # The pause lets each gateway finish the work that follows a turn.
        rounds = [[time.sleep(0.5) or turn() for turn in (through_us, bare)] for _ in range(43)][3:]
    ours, floor = (1000 * statistics.median(samples) for samples in zip(*rounds, strict=True))
    (terminal,) = median_milliseconds(lambda: rig.hermes_in_a_terminal("--query=Hello"), rounds=3, warm_up=1)
    measured, sooner = f"{ours:.0f} ms", terminal / ours
    figure = "First token of a further Hermes turn"
    yield Row(figure, f"{measured} ({sooner:.0f}x sooner)", f"`hermes chat` {terminal:,.0f} ms", "15x", sooner >= 15)
    yield Row("What we add to it", f"{ours - floor:.0f} ms", f"gateway {floor:.0f} ms", "20 ms", ours - floor <= 20)


@contextmanager
def bare_gateway(rig):
    command, pipe = [REAL["hermes"].with_name("python"), "-m", "tui_gateway.entry"], subprocess.PIPE
    options = {"env": rig.server.env, "cwd": rig.workspace, "stderr": subprocess.DEVNULL, "text": True, "bufsize": 1}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, **options) as gateway:

        def call(method, **params):
            gateway.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n")

        def until(word):
            return next(json.loads(line) for line in gateway.stdout if word in line)

        def turn():
            began = time.perf_counter()
            call("prompt.submit", session_id=handle, text="Hello")
            until('"message.delta"')
            waited = time.perf_counter() - began
            until('"session.info"')
            return waited

        call("session.create", cwd=str(rig.workspace))
        handle = until('"session.info"')["params"]["session_id"]
        yield turn


def counting(count):
    return "".join(f"{number}\n\n" if number % 40 == 39 else f"{number} " for number in range(count)).strip()


def long_reply(rig):
    def seconds(count):
        rig.model.says(counting(count))
        turn = rig.send().until_text("0")
        began = time.perf_counter()
        assert turn.finish().reply == counting(count)
        return time.perf_counter() - began

    rounds = [(seconds(5_000), seconds(20_000)) for _ in range(5)]
    short, long = map(statistics.median, zip(*rounds, strict=True))
    measured = f"{long:.1f} s ({long / short:.1f}x)"
    return Row(f"20,000 chunks, {rig.agent}", measured, f"5,000 in {short:.1f} s", "about 4x", long / short <= 5)


def page_during_a_long_reply(rig):
    rig.model.says(Step(counting(20_000), delay=0.0002))
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        visit(page, rig.server.unlock_url)
        visit(page, f"{rig.server.url}/agents/hermes/chat")
        page.evaluate(WATCH_TASKS)
        send(page, "Count")
        page.locator(".reply p").last.wait_for()
        page.locator(".working").wait_for(state="detached", timeout=120_000)
        assert button(page, "Copy reply").get_attribute("data-copy") == counting(20_000)
        longest = page.evaluate("longest")
    measured = f"{longest:.0f} ms" if longest else "under 50 ms"
    return Row("Longest task in the page meanwhile", measured, "", "under 200 ms", longest < 200)
