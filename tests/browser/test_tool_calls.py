import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, send
from tests.support.model import Step

pytestmark = pytest.mark.only("claude-code")


@pytest.fixture
def page(rig, open_page):
    return open_page(rig.server, "/agents/claude-code/chat", width=360)


def test_earlier_calls_and_long_output_load_when_opened_and_stay_open(rig, page):
    steps = [Step(shell=f"seq {number}000 {number}300") for number in range(1, 23)]
    rig.model.says(*steps, last := Step("All counted.", holds=(1,)))
    send(page, "Count")
    expect(page.locator(".reply")).to_have_text("All")
    page.reload()
    assert "seq 1000" not in page.content()

    page.get_by_text("22 tool calls").click()
    page.get_by_text("1 to 20").click()
    page.get_by_text("seq 1000 1300").click()
    expect(page.locator(".output")).to_contain_text("1299")
    last.release()

    expect(button(page, "Copy reply")).to_be_visible()
    expect(button(page, "Send")).to_be_visible()
    expect(page.locator(".output")).to_be_visible()
    assert_usable(page)


def test_edit_is_approved_as_a_diff(rig, page):
    (poem := rig.workspace / "poem.txt").write_text("heron\n<b>reed</b>\n")
    rig.model.says(Step(tool=("Write", {"file_path": str(poem), "content": "heron\nrush\n"})), "Done.")

    send(page, "Change it")

    expect(page.locator(".request .syntax-removed")).to_have_text("-<b>reed</b>")
    expect(page.locator(".request .syntax-added")).to_have_text("+rush")
    assert_usable(page)


def test_several_choices_are_ticked_and_then_sent(rig, page):
    rig.model.says(Step(question="Which birds?", choices=("Herons", "Coots", "Swans"), multiple=True), "Noted.")
    send(page, "Ask me")

    page.get_by_label("Herons About Herons").check()
    page.get_by_label("Swans").check()
    page.reload()
    expect(page.get_by_label("Swans")).to_be_checked()
    assert_usable(page)
    button(page, "Answer").click()

    expect(page.get_by_text("Noted.")).to_be_visible()
    assert '"Herons, Swans"' in rig.model.asked[-1].last
