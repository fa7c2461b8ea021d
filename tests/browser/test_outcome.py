import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, link, toast, wait_until_live
from tests.support.plans import make_goal, make_plan


@pytest.fixture
def page(server, open_page, workspace):
    server.post("create", make_plan(mini_goals=[make_goal(2), make_goal(4)]))
    stored = server.stored()
    stored["missions"][stored["active"]]["workspace"] = str(workspace)
    server.write(stored)
    return open_page(server, width=390, color_scheme="dark")


def notes(server):
    return [goal.get("notes") for goal in server.missions()["mission"]["mini_goals"]]


def test_mark_done_takes_the_note_and_the_files_along_once(server, page, workspace):
    page.get_by_text("What came of it?").click()
    page.get_by_label("What came of it?").fill("The hall is booked")
    page.locator("[data-outcome] [type=file]").set_input_files(
        {"name": "booking.txt", "mimeType": "text/plain", "buffer": b"3 March"}
    )
    expect(button(page, "Remove booking.txt")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    page.reload()
    wait_until_live(page)

    button(page, "Mark done").click()

    expect(toast(page)).to_contain_text("Goal 1 is done. What came of it is saved.")
    assert (workspace / "booking.txt").read_text() == "3 March"
    assert notes(server) == ["The hall is booked\n\nFiles that I attached, which are in the folder: booking.txt", None]
    expect(page.locator(".goal.focused")).to_contain_text("Finish step 4")
    button(toast(page), "Undo").click()
    expect(page.locator(".goal.focused")).to_contain_text("Finish step 2")
    expect(page.get_by_label("What came of it?")).to_have_value("")
    expect(page.locator(".attached button")).to_have_count(0)


def test_note_follows_into_the_drawer_and_outlasts_a_refusal(server, page):
    page.get_by_text("What came of it?").click()
    page.get_by_label("What came of it?").fill("x" * 10_001)
    link(page, "Open briefing").click()
    drawer = page.locator("#drawer")

    button(drawer, "Mark done").click()
    expect(toast(page)).to_contain_text("Shorten this")
    expect(drawer.get_by_label("What came of it?")).to_have_value("x" * 10_001)

    drawer.get_by_label("What came of it?").fill("Booked")
    button(drawer, "Save as done").click()
    expect(drawer.locator("#notes-text")).to_have_text("Booked")
    assert notes(server) == ["Booked", None]
