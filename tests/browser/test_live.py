from playwright.sync_api import expect

from tests.browser.helpers import button, title, visit, wait_until_live
from tests.support.plans import make_plan, seed_goal


def test_eight_windows_all_follow_a_tick_in_the_last(seeded, open_page):
    pages = [open_page(seeded)]
    for _ in range(7):
        pages.append(pages[0].context.new_page())
        visit(pages[-1], "/agents/claude-code")

    button(pages[-1], "Mark done").click()

    for page in pages:
        expect(page.get_by_text("2 of 4 done")).to_be_visible()


def test_another_programs_edit_shows_with_no_reload(seeded, open_page):
    page = open_page(seeded)
    page.evaluate("window.sameDocument = true")

    seeded.use_sample("no-prompts")

    expect(title(page)).to_have_text("Publish pocket guide to riverside birds")
    assert page.evaluate("window.sameDocument")


def test_idle_page_never_polls(server, open_page):
    page = open_page(server)
    # The page refreshes itself at midnight, so its clock is set far from that.
    page.clock.install(time="2027-01-01T12:00:00")
    page.route_web_socket("**/__live", lambda silent_socket: None)
    page.reload()
    wait_until_live(page)
    page.wait_for_load_state("networkidle")
    page.evaluate(
        """() => {
            window.requested = [];
            window.fetch = (url) => new Promise(() => requested.push(String(url)));
            XMLHttpRequest.prototype.send = () => requested.push("XMLHttpRequest");
        }"""
    )

    page.clock.run_for("10:00")

    assert page.evaluate("requested") == []


def test_update_keeps_typing_focus_folds_and_scroll(server, open_page):
    page = open_page(server, width=390)
    page.get_by_text("Other ways to bring a plan").click()
    page.get_by_text("Read the planning prompt").click()
    button(page, "Paste a plan").click()
    box = page.get_by_label("The agent's reply")
    box.fill("half a plan")

    server.post("create", make_plan())
    expect(page.locator("h1")).to_contain_text("canal wildlife")

    expect(box).to_be_focused()
    expect(box).to_have_value("half a plan")
    expect(page.locator("#planning-prompt")).to_have_attribute("open", "")
    page.keyboard.press("Escape")
    page.locator("#planning-prompt").scroll_into_view_if_needed()
    before = page.locator("#planning-prompt").bounding_box()["y"]
    server.post("preview", make_plan())
    expect(page.locator(".draft")).to_have_count(1)
    assert abs(page.locator("#planning-prompt").bounding_box()["y"] - before) <= 1
    button(page.locator("#toast"), "Preview").click()
    expect(button(page, "Set active mission")).to_be_visible()


def test_update_keeps_the_drawer_open(seeded, open_page):
    page = open_page(seeded, f"/agents/hermes?goal={seed_goal(4)}")
    drawer = page.get_by_role("dialog")
    button(drawer, "Copy briefing").focus()

    seeded.post("tick", {"goalId": seed_goal(4)})

    expect(button(drawer, "Untick")).to_be_visible()
    expect(button(drawer, "Copy briefing")).to_be_focused()


def test_planning_is_folded_under_a_mission_and_opens_when_that_goes(seeded, open_page):
    page = open_page(seeded)
    expect(page.get_by_label("what you want")).to_be_hidden()

    seeded.post("clear", {"confirm": "clear"})

    expect(page.get_by_label("what you want")).to_be_visible()
