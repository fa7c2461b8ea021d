import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_usable_on_phone_and_desktop,
    button,
    link,
    open_section,
    send,
    toast,
    visit,
    wait_for_refresh,
    wait_until_live,
)
from tests.support.hermes_record import GLAZE, fill_profile


@pytest.mark.stand_in
@pytest.mark.only("claude-code")
def test_starter_is_added_edited_taken_into_a_chat_and_deleted(own_rig, open_page):
    rig = own_rig()
    page = open_page(rig.server, "/agents/claude-code", width=390, color_scheme="dark")
    open_section(page, "Personas")
    button(page, "Add Editor").press("Enter")
    expect(page.locator("#personas")).to_be_focused()
    button(page, "Copy Editor").click()
    link(page, "Edit Editor (copy)").click()
    wait_until_live(page)
    page.get_by_label("Name", exact=True).fill("Label writer")
    page.get_by_role("textbox", name="Instructions").fill("Twelve words at most.")
    assert_usable_on_phone_and_desktop(page)
    path = rig.server.file.parent / "pantheon/personas/editor-copy.yaml"
    path.write_text(f"{path.read_text()}avatar: jug\n")

    button(page, "Save persona").click()
    expect(toast(page)).to_contain_text("has changed since you opened it")
    expect(page.locator("[name=version]")).to_have_value(
        rig.server.operator.get("/__hermes_pantheon").json()["personas"][1]["version"]
    )
    button(page, "Save persona").click()

    expect(link(page, "Chat with Label writer")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    link(page, "Chat with Label writer").click()
    wait_until_live(page)
    assert_usable_on_phone_and_desktop(page)
    send(page, "A label for the blue jug")
    expect(page.locator(".chip.persona")).to_have_text("As Label writer")
    expect(page.locator(".reply")).to_contain_text("Hello")
    assert "Twelve words at most." in rig.model.asked[0].text
    assert "avatar: jug" in path.read_text()

    visit(page, "/agents/claude-code/personas")
    button(page, "Delete Label writer").click()
    button(page, "Delete persona").click()
    expect(page.locator("#personas li")).to_have_count(1)


@pytest.mark.only("hermes")
def test_chat_runs_as_the_persona_that_was_chosen_last(own_rig, open_page):
    rig = own_rig()
    for name in ("Potter", "Weaver"):
        rig.server.operator.post("/__hermes_pantheon/save", json={"name": name}).raise_for_status()
    page = open_page(rig.server, "/agents/hermes/chat?persona=weaver")
    page.locator("#persona").select_option("potter")
    page.reload()
    expect(page.locator("#persona")).to_have_value("potter")

    visit(page, "/agents/hermes/personas")
    link(page, "Chat with Weaver").click()
    wait_until_live(page)
    wait_for_refresh(page)
    send(page, "Who are you?")

    expect(page.locator(".chip.persona")).to_have_text("As Weaver")


def test_memory_map_leads_from_a_skill_to_a_conversation_to_what_it_wrote(own_server, open_page):
    server = own_server()
    fill_profile(server.file.parent)
    page = open_page(server.start(), "/agents/hermes/memory", width=390, color_scheme="dark")
    assert_usable_on_phone_and_desktop(page)

    for dot in ("glazing", "Test tiles", GLAZE):
        link(page.locator(".picture"), dot).press("Enter")
        expect(page.locator("#picture-title")).to_have_text("A memory" if dot == GLAZE else dot)

    expect(page.locator("#entry")).to_have_text(GLAZE)
    assert_usable_on_phone_and_desktop(page)
    link(page, "Map").click()
    page.get_by_role("searchbox").fill("celadon")
    expect(page.locator(".row-title")).to_have_text([GLAZE, "glazing", "Test tiles"])
