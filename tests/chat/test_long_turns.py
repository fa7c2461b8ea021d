"""What a page and its socket carry of a long turn."""

import json
from html import unescape
from uuid import uuid4

from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from chat.folds import GROUP_SIZE, fold_named
from chat.frames import Frames
from chat.transcript import Transcript

TURN_ID = uuid4()


def call(number, **fields):
    command = {"message": f"grep -n heron chapter-{number}.txt", "language": "bash", "output": "a line\n" * 70}
    return {"kind": "tool", "toolId": str(number), "tool": "terminal", "state": "done", **command, **fields}


def with_calls(*calls):
    return Transcript(tools={one["toolId"]: one for one in calls})


def html_of(transcript):
    return render_to_string("chat/_outcome.html", {"turn_id": TURN_ID, "transcript": transcript, "is_latest": True})


def applied(frame, html):
    """As the page does it, where text is counted in UTF-16 units."""
    units = html.encode("utf-16-le")
    pieces = (p.encode("utf-16-le") if isinstance(p, str) else units[2 * p[0] : 2 * p[1]] for p in json.loads(frame))
    return b"".join(pieces).decode("utf-16-le")


@given(st.lists(st.lists(st.sampled_from(['<p id="a">', '<p id="b">', "</p>", "x", "y", "🙂"])).map("".join)))
def test_frames_rebuild_every_version(versions):
    frames, shown = Frames(), ""
    for version in versions:
        shown = applied(frames.next(version), shown)
        assert unescape(shown) == version


def test_frame_for_one_more_call_is_no_larger_in_a_long_turn():
    def cost_of_one_more(count):
        frames = Frames()
        for total in (count, count + 1):
            transcript = with_calls(*map(call, range(total)))
            transcript.reply = "Looking further. " * total
            frame = frames.next(html_of(transcript))
        return len(frame)

    assert cost_of_one_more(1005) < 1.1 * cost_of_one_more(25)


def test_page_carries_only_the_last_group_of_a_thousand_calls():
    html = html_of(with_calls(*map(call, range(1000))))

    assert html.count("<summary><strong>terminal") == GROUP_SIZE
    assert "chapter-999.txt" in html
    assert len(html) < 50_000


def test_subagents_calls_go_under_the_call_that_began_it_however_deep():
    transcript = with_calls(call(1), call(2), call(3, parentId="2"), call(4, parentId="3"), call(5))

    assert [item.data["toolId"] for item in fold_named(transcript, "calls").items] == ["1", "2", "5"]
    assert [item.data["toolId"] for item in fold_named(transcript, "calls-1").items] == ["3", "4"]
