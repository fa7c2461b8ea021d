"""Nothing that was typed or chosen is lost, or sent to the wrong place."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link, send, wait_until_live
from tests.support.images import PNG
from tests.support.model import MODELS, Step

pytestmark = pytest.mark.only("hermes")


@pytest.fixture
def page(rig, open_page):
    return open_page(rig.server, "/agents/hermes/chat")


def choose(page, label, value):
    button(page, "Options").click()
    page.get_by_label(label).fill(value)
    button(page, "Done").click()


def test_retry_keeps_the_turns_image_and_the_draft(rig, page):
    rig.model.says(Step(status=400))
    page.locator("#picker").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": PNG})
    send(page, "What is this?")
    expect(button(page, "Edit and retry")).to_be_visible()
    page.locator("#prompt").fill("My draft")

    button(page, "Edit and retry").click()

    expect(page.locator("#prompt")).to_have_value("What is this?\n\nMy draft")
    expect(button(page, "Remove image")).to_have_count(1)


def test_working_folder_is_in_sight_and_outlasts_a_reload(rig, page):
    rig.model.says(Step(shell="touch here"), "Done.")
    expect(page.locator("#folder")).to_have_text("Works in your home folder")
    choose(page, "Working folder", str(rig.workspace))

    page.reload()
    wait_until_live(page)
    expect(page.locator("#folder")).to_contain_text(str(rig.workspace))
    send(page, "Go")

    expect(button(page, "Copy reply")).to_be_visible()
    expect(page.locator("#workspace-fixed")).to_contain_text(str(rig.workspace))
    assert (rig.workspace / "here").exists()


def test_draft_and_options_stay_with_their_conversation(rig, page):
    choose(page, "Model", MODELS[1])
    send(page, "About herons")
    expect(button(page, "Copy reply")).to_be_visible()
    page.locator("#prompt").fill("A draft about herons")

    link(page.locator("#chat-bar"), "New").click()
    expect(page.locator("#prompt")).to_have_value("")
    expect(page.locator("#chosen")).to_be_empty()
    link(page, "About herons").click()

    expect(page.locator("#prompt")).to_have_value("A draft about herons")
    expect(page.locator("#chosen")).to_have_text(MODELS[1])
