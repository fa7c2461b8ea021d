"""Loading, empty, error, offline, locked, admin off and demo."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_usable,
    button,
    clipboard,
    link,
    open_section,
    title,
    toast,
    visit,
    wait_until_live,
)
from tests.support.plans import SEEDS_TITLE, sample


def test_loading_shows_while_a_slow_request_is_under_way(seeded, open_page):
    page = open_page(seeded)
    held = []
    page.route("**/agents/hermes?view=grid", lambda route: held.append(route))

    link(page, "All goals").click()
    expect(page.locator("#loading")).to_be_visible()
    for route in held:
        route.continue_()
    page.unroute_all()

    expect(page.locator("#loading")).to_be_hidden()


def test_empty_board_offers_three_ways_and_masks_the_token(server, open_page):
    page = open_page(server, width=360)
    page.get_by_text("Other ways to bring a plan").click()
    page.get_by_text("Read the planning prompt").click()

    for way in (button(page, "Copy planning prompt"), button(page, "Paste a plan"), link(page, "Write by hand")):
        expect(way).to_be_enabled()
    expect(page.get_by_label("Planning prompt")).to_contain_text("X-Claude-OS-Token: ••••••••")
    assert_usable(page)


def test_unreadable_store_names_the_cause_and_restores(seeded, open_page):
    page = open_page(seeded)

    seeded.use_sample("truncated")
    expect(page.get_by_role("alert")).to_contain_text("line 66")
    assert_usable(page)
    button(page, "Restore").click()
    button(page, "Restore backup").click()

    expect(title(page)).to_have_text(SEEDS_TITLE)
    assert seeded.stored() == sample("older-dashboard")


def test_unreadable_store_can_start_afresh(server, open_page):
    server.use_sample("truncated")
    page = open_page(server)

    button(page, "Start with no missions").click()
    button(page, "Start afresh").click()

    expect(title(page)).to_have_text("What do you want done?")


def test_skipped_entries_are_named(server, open_page):
    server.use_sample("dangling-pointer")
    page = open_page(server)

    page.get_by_text("3 things in missions.json").click()

    expect(page.get_by_text('"stray-text"')).to_be_visible()
    assert_usable(page)


def test_offline_refuses_a_tick_then_recovers_by_itself_with_a_new_token(own_server, open_page):
    server = own_server()
    server.use_sample("older-dashboard")
    page = open_page(server.start())

    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
    button(page, "Mark done").click()
    expect(toast(page)).to_contain_text("not answering")
    expect(page.get_by_text("1 of 4 done")).to_be_visible()
    assert_usable(page)
    server.start()
    wait_until_live(page)
    button(page, "Mark done").click()

    expect(toast(page)).to_contain_text("Goal 2 is done")


def test_locked_browser_reads_and_is_told_how_to_unlock(seeded, open_page):
    page = open_page(seeded, unlocked=False, width=390)

    expect(title(page)).to_have_text(SEEDS_TITLE)
    expect(button(page, "Mark done")).to_be_disabled()
    page.get_by_text("Plan the next mission").click()
    page.get_by_text("Other ways to bring a plan").click()
    button(page, "Copy planning prompt").click()
    expect(toast(page)).to_contain_text("Copied")
    assert "one JSON block" in clipboard(page)
    assert_usable(page)
    visit(page, "/agents/hermes/backups")
    expect(title(page)).to_have_text("This page is private")
    page.get_by_label("Token").fill(seeded.token)
    button(page, "Unlock").click()

    expect(button(page, "Mark done")).to_be_enabled()
    expect(page).to_have_url(f"{seeded.url}/agents/hermes")


def test_lock_command_locks_an_open_page(seeded, open_page):
    page = open_page(seeded)

    seeded.run("lock")

    expect(page.get_by_text("This browser is locked")).to_be_visible()
    expect(button(page, "Mark done")).to_be_disabled()
    visit(page, seeded.unlock_url)
    button(page, "Mark done").click()
    expect(toast(page)).to_contain_text("Goal 2 is done")


def test_cookie_without_the_key_cannot_write_and_a_false_key_replaces_no_good_one(seeded, open_page):
    page = open_page(seeded, "/agents/claude-code#key=false")
    button(page, "Mark done").click()
    expect(toast(page)).to_contain_text("Goal 2 is done")
    expect(page.locator(".goal.focused")).to_contain_text("Draft packet labels")

    page.evaluate("localStorage.clear()")
    button(page, "Mark done").click()

    expect(page.get_by_text("This browser is locked,")).to_be_visible()
    assert len(seeded.activity()) == 1


def test_admin_off_says_how_to_turn_it_on_and_can_neither_tick_nor_send(own_server, open_page):
    server = own_server(admin=False, env={"MISSION_CONTROL_HERMES_BIN": "true"})
    server.use_sample("older-dashboard")
    page = open_page(server.start())

    expect(page.get_by_text("HERMES_DASHBOARD_ADMIN=1")).to_be_visible()
    expect(page.get_by_text("Admin off")).to_be_visible()
    expect(button(page, "Mark done")).to_be_disabled()
    assert_usable(page)
    visit(page, "/knowledge-graph")
    expect(button(page, "Send")).to_be_disabled()
    assert_usable(page)


def test_demo_stays_the_demo_and_can_never_write(seeded, open_page):
    page = open_page(seeded)

    page.get_by_role("switch", name="Demo").press("Space")
    expect(title(page)).to_contain_text("sourdough")
    wait_until_live(page)
    assert_usable(page)
    link(page, "Open prompt").click()
    button(page, "Mark done").evaluate("button => { button.disabled = false; button.click(); }")
    expect(toast(page)).to_contain_text("The demo never saves")
    page.keyboard.press("Escape")
    open_section(page, "Archive")
    link(page, "box of letters").click()
    expect(button(page, "Reactivate")).to_be_disabled()
    page.get_by_role("switch", name="Demo").click()

    expect(title(page)).to_have_text(SEEDS_TITLE)
    assert seeded.stored() == sample("older-dashboard")
