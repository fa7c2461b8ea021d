"""A turn of a thousand tool calls, through the real Claude Code: what its page weighs, and what its socket sends."""

from dataclasses import replace

from websockets.sync.client import connect

from tests.benchmarks.rows import Row
from tests.support.model import Step
from tests.support.rig import Programs, running_rig
from tests.support.server import TOKEN_HEADER


def measure(folder):
    with running_rig(folder, Programs.REAL) as rig:
        rig = replace(rig, agent="claude-code")
        (few, _), (many, page) = (watched_turn(rig, count) for count in (250, 1000))
    yield Row("The page after 1,000 tool calls", f"{page / 1000:.0f} KB", "", "under 150 KB", page < 150_000)
    measured, baseline = f"{many / 1000:,.0f} KB ({many / few:.1f}x)", f"250 calls {few / 1000:,.0f} KB"
    yield Row("What its socket sent", measured, baseline, "about 4x", many / few <= 5)


def watched_turn(rig, count):
    """Gives the bytes that the socket sent, and the page's size before compression."""
    # Each waits longer than the socket's shortest pause, so that no two calls share a frame.
    calls = (Step(f"Step {n}.", shell=f"sleep 0.05; seq {n} {n + 100}") for n in range(count))
    rig.model.says(*calls, "Finished.")
    turn = rig.send(yolo=True, detach=True)
    url = f"ws://127.0.0.1:{rig.server.port}{turn.url}/live"
    turn.hang_up()
    with connect(url, additional_headers={TOKEN_HEADER: rig.server.token}, max_size=None) as socket:
        sent = sum(len(frame.encode()) for frame in socket)
    page = rig.server.operator.get("/agents/claude-code/chat", params={"c": turn.start["conversationId"]})
    assert f"{count:,} tool calls" in page.text
    return sent, len(page.content)
