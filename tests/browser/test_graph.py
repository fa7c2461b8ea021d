import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, clipboard, link, open_section, send, wait_until_live
from tests.support.graphs import built, graph_file_in, workshop_in

on_hermes = pytest.mark.only("hermes")


def test_add_explore_and_ask(rig, open_page, tmp_path):
    width, scheme = {"hermes": (1440, "light"), "claude-code": (390, "dark")}[rig.agent]
    page = open_page(rig.server, f"/knowledge-graph?agent={rig.agent}", width=width, color_scheme=scheme)
    expect(page.locator("#ungrounded")).to_be_visible()
    button(page, "Add a project").click()
    page.get_by_label("Code folder").fill(str(workshop_in(tmp_path)))
    page.keyboard.press("Enter")
    expect(page.locator("#chip")).to_have_text("Chatting with workshop", timeout=60_000)
    wait_until_live(page)
    assert_usable(page)

    for noun in ("members", "links"):
        page.locator(".picture").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#picture-foot")).to_contain_text(noun)
        expect(page.locator("#picture-title")).to_be_focused()
    hubs = [(hub, hub.inner_text()) for hub in page.locator("#found a").element_handles()]
    page.get_by_label("Search the graph").fill("ledg")
    expect(page.locator("#found h2")).to_have_text("Matches")
    # A link about to be clicked never turns into another.
    assert [hub.inner_text() for hub, _ in hubs] == [label for _, label in hubs]
    link(page.locator("#found"), "Ledger").first.click()
    expect(page.locator("#source")).to_contain_text("payments.py:L1")
    assert_usable(page)

    page.locator("#prompt").fill("Half typed")
    button(page, "What does").click()
    expect(page.locator("#prompt")).to_be_focused()
    assert page.locator("#prompt").input_value().startswith("What does")
    assert rig.model.asked == []
    page.get_by_label("Graphify skill").check()
    page.locator("#prompt").press("Enter")
    expect(page.locator(".reply")).to_contain_text("Hello from the scripted model.")
    assert 'the project "workshop"' in rig.model.asked[0].text
    expect(page.locator(".bubble")).not_to_contain_text("summary")
    expect(page.locator(".asides")).to_contain_text("no graphify skill")
    assert rig.server.sql("SELECT agent FROM chat_conversation") == [(rig.agent,)]
    button(page, "Copy connect prompt").click()
    assert "graph.json" in clipboard(page)


@on_hermes
def test_changing_project_keeps_the_text_and_grounds_the_next_conversation(rig, open_page, tmp_path):
    built(rig.server, graph_file_in(tmp_path), name="Canal")
    built(rig.server, graph_file_in(tmp_path, ["<img src=x onerror=alert(1)>"], "other.json"), name="<b>Sea</b>")
    page = open_page(rig.server, "/knowledge-graph")
    send(page, "First")
    expect(button(page, "Copy reply")).to_be_visible()
    page.locator("#prompt").fill("Second")

    link(page, "<b>Sea</b>").click()

    expect(page.locator("#chip")).to_have_text("Chatting with <b>Sea</b>")
    page.locator("#prompt").press("Enter")
    expect(button(page, "Copy reply")).to_be_visible()
    assert "Sea" in rig.model.asked[1].text
    assert "Heron" not in rig.model.asked[1].text
    expect(page.locator("main img")).to_have_count(0)

    link(page, "Board").click()
    open_section(page, "Graph")
    expect(page.locator("#chip")).to_have_text("Chatting with <b>Sea</b>")


@on_hermes
def test_each_message_carries_what_is_open_in_the_picture(rig, open_page, tmp_path):
    built(rig.server, graph_file_in(tmp_path))
    page = open_page(rig.server, "/knowledge-graph?community=0")
    send(page, "Explain this")
    expect(button(page, "Copy reply")).to_be_visible()

    link(page.locator("#found"), "Otter").click()
    expect(page.locator("#open-part")).to_contain_text("Otter")
    send(page, "And this?")

    expect(button(page, "Copy reply")).to_have_count(2)
    assert "Open community: Heron" in rig.model.asked[0].last
    assert "Open node: Otter" in rig.model.asked[1].last


@on_hermes
def test_back_goes_up_in_the_picture_and_keeps_the_conversation(rig, open_page, tmp_path):
    built(rig.server, graph_file_in(tmp_path))
    page = open_page(rig.server, "/knowledge-graph")
    page.locator(".picture a").click()
    send(page, "First")
    expect(button(page, "Copy reply")).to_be_visible()

    page.go_back()

    expect(page.locator("#picture-title")).to_have_text("Communities")
    expect(page.locator(".turn")).to_have_count(1)


def test_picture_pans_and_zooms_and_a_drag_is_no_click(server, open_page):
    page = open_page(server, "/knowledge-graph?demo=1", unlocked=False)
    dot = page.locator(".picture a").first
    dot.hover()
    before = dot.bounding_box()

    page.mouse.down()
    page.mouse.move(before["x"] + 200, before["y"], steps=3)
    page.mouse.up()
    assert dot.bounding_box()["x"] > before["x"] + 100
    page.locator(".picture").press("+")
    assert dot.bounding_box()["width"] > before["width"] * 1.2

    expect(page.locator("#picture-title")).to_have_text("Communities")
    expect(button(page, "Send")).to_be_disabled()


def test_locked_and_offline_keep_the_page_whole_and_cannot_send(own_server, open_page):
    going_away = own_server(env={"MISSION_CONTROL_HERMES_BIN": "true"}).start()
    pages = [open_page(going_away, "/knowledge-graph", unlocked=unlocked) for unlocked in (False, True)]
    expect(button(pages[1], "Send")).to_be_enabled()
    expect(button(pages[0], "Send")).to_be_disabled()

    going_away.stop()

    for page in pages:
        expect(button(page, "Send")).to_be_disabled()
        assert_usable(page)
