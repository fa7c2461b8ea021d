import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, visit
from tests.support.model import Step


@pytest.mark.only("claude-code")
def test_eight_turns_at_once_with_many_pages_open(rig, open_page, size):
    text = " ".join(map(str, range(size(200, 2000))))
    rig.model.says(step := Step(text, holds=(5,), delay=0.005))
    turns = [rig.send(f"Count {number}").until_text("4") for number in range(8)]
    context, pages = open_page(rig.server).context, []
    for number in range(size(8, 20)):
        pages.append(page := context.new_page())
        visit(page, f"/agents/claude-code/chat?c={turns[number % 8].start['conversationId']}")

    for _ in turns:
        step.release()

    assert [turn.finish().reply for turn in turns] == [text] * 8
    for page in pages:
        expect(button(page, "Send")).to_be_visible(timeout=60_000)
        expect(page.locator(".reply")).to_have_text(text)
