from playwright.sync_api import expect

from tests.browser.helpers import link
from tests.support.plans import make_goal, make_plan, seed_goal


def test_digits_open_arrows_step_and_escape_returns_the_focus(seeded, open_page):
    page = open_page(seeded)
    heading, opener = page.locator("#drawer-title"), link(page, "Open briefing")
    opener.focus()
    before = page.locator("#hero").bounding_box()

    opener.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("term")).to_have_count(8)
    assert page.locator("#hero").bounding_box() == before
    page.keyboard.press("4")
    expect(heading).to_have_text("Host opening morning")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect(heading).to_have_text("Draft packet labels")
    expect(page.get_by_text('Corrected: "Task:" goes first')).to_be_visible()
    assert page.url.endswith(f"?goal={seed_goal(3)}")
    page.keyboard.press("Escape")

    expect(opener).to_be_focused()
    expect(page).to_have_url(f"{seeded.url}/agents/hermes")


def test_back_closes_it_and_its_url_opens_it(seeded, open_page):
    page = open_page(seeded)
    page.keyboard.press("1")
    expect(page.get_by_role("dialog")).to_be_visible()

    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_forward()
    page.reload()

    expect(page.get_by_role("dialog", name="List donated seeds")).to_be_visible()


def test_on_a_phone_it_is_a_sheet_that_scrolls_inside(server, open_page):
    plan = make_plan(mini_goals=[make_goal(full_prompt="/goal " + "many words " * 350)])
    goal = server.post("create", plan).json()["mission"]["mini_goals"][0]
    page = open_page(server, f"/agents/hermes?goal={goal['id']}", width=390, reduced_motion="reduce")

    box = page.get_by_role("dialog").bounding_box()

    assert box["y"] > 0
    assert (box["x"], round(box["y"] + box["height"])) == (0, 844)
    assert page.locator("#drawer-body").evaluate("body => body.scrollHeight > body.clientHeight")
