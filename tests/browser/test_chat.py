import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, clipboard, link, send, toast, visit, wait_until_live
from tests.support.images import PNG
from tests.support.model import MODELS, Step
from tests.support.plans import SEEDS_TITLE, seed_goal

on_hermes = pytest.mark.only("hermes")


@pytest.fixture
def page(rig, open_page):
    return open_page(rig.server, f"/agents/{rig.agent}/chat")


def test_a_conversation_from_first_word_to_resume(rig, open_page):
    width, scheme = {"hermes": (1440, "light"), "claude-code": (390, "dark")}[rig.agent]
    page = open_page(rig.server, f"/agents/{rig.agent}/chat", width=width, color_scheme=scheme)
    rig.model.says(Step("Try **this**:\n\n```sh\nls -l\n```", thought="Private thought"), "Second reply.")

    send(page, "How do I list files?")

    expect(page.locator(".reply strong")).to_have_text("this")
    expect(page.get_by_text("1,000 in, 50 out")).to_be_visible()
    expect(page.get_by_text("Private thought")).to_be_hidden()
    button(page.locator(".code"), "Copy").click()
    assert clipboard(page) == "ls -l"
    assert_usable(page)

    link(page.locator("#chat-bar"), "New").click()
    expect(page.locator(".turn")).to_have_count(0)
    if width < 600:
        button(page, "Conversations").click()
    page.get_by_label("Search conversations").fill("list files")
    link(page, "How do I list files?").click()
    expect(page.locator(".turn")).to_have_count(1)
    send(page, "And then?")
    expect(page.get_by_text("Second reply.")).to_be_visible()
    assert "How do I list files?" in rig.model.asked[-1].text


@on_hermes
def test_reload_and_second_tab_show_each_number_once(rig, page):
    counting = " ".join(map(str, range(1, 201)))
    rig.model.says(step := Step(counting, holds=(60, 120), delay=0.002))
    send(page, "Count")
    expect(page.locator(".reply")).to_contain_text("59")

    page.reload()
    step.release()
    expect(page.locator(".reply")).to_contain_text("119")
    second = page.context.new_page()
    visit(second, page.url)
    step.release()

    for tab in (page, second):
        expect(button(tab, "Copy reply")).to_be_visible()
        expect(tab.locator(".reply")).to_have_text(counting)


@on_hermes
def test_reading_above_keeps_position_and_selection(rig, page):
    lines = "\n\n".join(f"Line{number}" for number in range(500))
    rig.model.says(step := Step(lines, holds=(100,), delay=0.002))
    send(page, "Go")
    expect(page.get_by_text("Line98")).to_be_in_viewport()
    page.get_by_text("Line10", exact=True).dblclick(position={"x": 10, "y": 10})
    top = page.locator("#log").evaluate("log => log.scrollTop")

    step.release()

    expect(button(page, "Copy reply")).to_be_attached()
    expect(button(page, "Send")).to_be_visible()
    assert page.locator("#log").evaluate("log => log.scrollTop") == top
    assert page.evaluate("getSelection().toString().trim()") == "Line10"
    button(page, "Jump to latest").click()
    expect(page.get_by_text("Line499")).to_be_in_viewport()


@on_hermes
def test_enter_in_an_input_method_does_not_send_and_a_draft_outlasts_a_reload(rig, page):
    box = page.locator("#prompt")
    box.fill("にほん")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    box.press("Shift+Enter")

    page.reload()

    expect(box).to_have_value("にほん\n")
    assert rig.server.sql("SELECT * FROM chat_turn") == []


@on_hermes
def test_approval_survives_a_reload_and_the_first_answer_wins(rig, page):
    command, doomed = rig.risky_command()
    rig.model.says(Step(shell=command), Step(question="Which colour?"), "Finished.")
    send(page, "Tidy up")
    expect(page.locator(".request")).to_contain_text(command)
    page.reload()
    second = page.context.new_page()
    visit(second, page.url)
    assert_usable(second)

    button(page, "Deny").click()

    expect(button(second, "Approve")).to_have_count(0)
    second.get_by_label("Your answer").fill("Teal")
    button(second, "Answer").click()
    expect(page.get_by_text("Finished.")).to_be_visible()
    assert doomed.exists()
    assert "Teal" in rig.model.asked[-1].last


@on_hermes
def test_markup_in_a_reply_stays_text(rig, page):
    text = "<img src=x onerror='window.pwned=1'> [a](javascript:pwned=1) ![b](https://example.test/b.png)"
    rig.model.says(Step(text, delay=0.06, thought=text))

    send(page, "<script>window.pwned=1</script>")

    expect(button(page, "Copy reply")).to_be_visible()
    expect(page.locator(".reply")).to_contain_text("<img src=x onerror")
    assert page.locator("#log img, #log a[href^=javascript]").count() == 0
    assert page.evaluate("window.pwned") is None


@on_hermes
def test_stop_options_and_yolo(rig, page):
    rig.model.says(Step(shell="pwd > here"), Step("word " * 2000, delay=0.02))
    expect(page.get_by_label("Never ask")).not_to_be_checked()
    page.get_by_label("Never ask").check()
    button(page, "Options").click()
    page.get_by_label("Model").fill(MODELS[1])
    page.get_by_label("Working folder").fill("/nowhere")
    button(page, "Done").click()
    send(page, "Go")
    expect(toast(page)).to_contain_text("Nothing is there")
    page.get_by_label("Working folder").fill(str(rig.workspace))
    button(page, "Done").click()
    button(page, "Send").click()
    expect(page.locator(".reply")).to_contain_text("word word")

    button(page, "Stop").click()

    expect(page.get_by_text("The reply was stopped.")).to_be_visible()
    expect(page.get_by_text("Sent with “Never ask”")).to_be_visible()
    assert rig.model.asked[0].model == MODELS[1]
    assert (rig.workspace / "here").exists()
    link(page.locator("#chat-bar"), "New").click()
    expect(page.get_by_label("Never ask")).not_to_be_checked()


@on_hermes
def test_images_by_picker_paste_and_drop(rig, page):
    page.locator("#picker").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"not an image"})
    expect(toast(page)).to_contain_text("PNG, JPEG, WebP or GIF")
    page.locator("#picker").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": PNG})
    for kind in ("paste", "drop"):
        page.locator("#prompt").evaluate(
            """(box, [kind, data]) => {
                const carried = new DataTransfer();
                carried.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt())], "x.png"));
                const options = {bubbles: true, clipboardData: carried, dataTransfer: carried};
                box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
            }""",
            [kind, b64encode(PNG + kind.encode()).decode()],
        )
    expect(button(page, "Remove image")).to_have_count(3)
    button(page, "Remove image 1").click()

    send(page, "Look")

    expect(button(page, "Copy reply")).to_be_visible()
    expect(page.get_by_alt_text("Attached image")).to_have_count(2)
    assert rig.model.asked[-1].images == 2
    assert "uploads" not in page.content()


@pytest.mark.only("claude-code")
def test_forgotten_conversation_offers_a_fresh_start(rig, page):
    session_id = rig.chat().session_id
    next(rig.server.home.glob(f".claude/projects/*/{session_id}.jsonl")).unlink()
    visit(page, f"/agents/claude-code/chat?c={session_id}")

    page.get_by_label("Never ask").check()
    send(page, "Still there?")
    button(page, "Start a fresh conversation").click()

    expect(page.locator(".turn")).to_have_count(0)
    expect(page.locator("#prompt")).to_have_value("Still there?")
    expect(page.get_by_label("Never ask")).not_to_be_checked()


@on_hermes
def test_asking_about_a_goal_sends_its_context_unseen_and_once(rig, open_page):
    rig.server.use_sample("older-dashboard")
    page = open_page(rig.server, f"/agents/{rig.agent}?goal={seed_goal(2)}")
    link(page, "Ask about this goal").click()
    wait_until_live(page)
    expect(page.locator("#chip")).to_contain_text("About goal 2")
    page.evaluate("dispatchEvent(new CustomEvent('hermes-chat-prefill', {detail: {text: 'Where do I start?'}}))")
    expect(page.locator("#prompt")).to_be_focused()
    assert_usable(page)

    page.keyboard.press("Enter")
    expect(button(page, "Copy reply")).to_be_visible()
    send(page, "And next?")

    expect(button(page, "Copy reply")).to_have_count(2)
    expect(page.locator(".bubble").first).to_have_text(re.compile(r"^\s*You:\s*Where do I start\?\s*$"))
    assert rig.model.asked[-1].text.count(SEEDS_TITLE) == rig.model.asked[0].text.count(SEEDS_TITLE) > 0


@on_hermes
def test_restart_in_mid_reply_shows_it_as_interrupted(own_rig, open_page):
    rig = own_rig()
    page = open_page(rig.server, "/agents/hermes/chat")
    rig.model.says(Step("Half a thought", holds=(2,)))
    send(page, "Think")
    expect(page.locator(".reply")).to_have_text("Half a")

    rig.server.stop(9)
    rig.server.start()

    expect(page.get_by_text("The server stopped during this reply.")).to_be_visible()
    expect(page.locator(".reply")).to_have_text("Half a")


@on_hermes
def test_demo_shows_a_sample_to_a_locked_browser_and_starts_nothing(rig, open_page):
    rig.chat("A private matter")
    page = open_page(rig.server, "/agents/hermes/chat?demo=1", unlocked=False)

    expect(page.locator(".turn")).to_have_count(2)
    expect(button(page, "Send")).to_be_disabled()
    assert "A private matter" not in page.content()
    assert_usable(page)


@on_hermes
def test_hermes_state_pages(rig, open_page):
    rig.chat("About herons")
    for name, text in (
        ("memories/USER.md", "<b>Likes</b> herons"),
        ("skills/log/SKILL.md", "---\nname: bird-log\n---"),
    ):
        (path := rig.server.file.parent / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    page = open_page(rig.server, "/agents/hermes/overview", width=390)

    for tab, text in (
        ("Overview", "Ready"),
        ("Sessions", "About herons"),
        ("Memory", "19 of 1,375"),
        ("Skills", "bird-log"),
    ):
        link(page.locator("#agent-tabs"), tab).click()
        expect(page.locator("main")).to_contain_text(text)
        assert_usable(page)
