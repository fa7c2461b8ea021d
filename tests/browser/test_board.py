import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link, title, toast, visit, wait_until_live
from tests.support.plans import SEEDS, make_goal, make_plan, make_store, sample, seed_goal

MARKUP = (
    '<img src="http://127.0.0.1:1/x" onerror="window.ran=1"> [x](javascript:ran=1) </textarea><script>ran=1</script>'
)


def test_rail_starts_at_the_next_goal_and_the_grid_is_one_click_away(seeded, open_page):
    page = open_page(seeded)
    cards = page.locator("article.goal h3")

    expect(cards).to_have_text(["Collect the shelf"])
    link(page, "Host opening morning").click()
    expect(cards).to_have_text(["Host opening morning"])
    link(page, "All goals").click()
    expect(cards).to_have_count(4)
    expect(page.locator("main .button.primary:visible")).to_have_text(["Mark done"], use_inner_text=True)
    assert_usable(page)


def test_tick_shows_before_the_answer_and_rolls_back_with_the_reason(seeded, open_page):
    page = open_page(seeded)
    held = []
    page.route("**/tick", lambda route: held.append(route))

    with page.expect_request("**/tick"):
        button(page, "Mark done").click()
    expect(page.get_by_text("2 of 4 done")).to_be_visible()
    store = sample("older-dashboard")
    store["missions"][SEEDS]["schema_version"] = 2
    seeded.write(store)
    held[0].continue_()

    expect(toast(page)).to_contain_text("A newer Mission Control")
    expect(page.get_by_text("1 of 4 done")).to_be_visible()
    expect(button(page, "Mark done")).to_be_disabled()


@pytest.mark.parametrize(("motion", "celebrates"), [("no-preference", True), ("reduce", False)])
def test_tick_celebrates_unless_motion_is_reduced(seeded, open_page, motion, celebrates):
    page = open_page(seeded, reduced_motion=motion)
    page.evaluate(
        """window.sparked = false; new MutationObserver(() => sparked ||= !!document.querySelector(".spark"))
            .observe(document.body, {childList: true})"""
    )

    button(page, "Mark done").press("Enter")

    expect(page.locator(".goal.focused")).to_contain_text("Draft packet labels")
    expect(page.locator(".goal.focused")).to_be_focused()
    assert page.evaluate("sparked") is celebrates


def test_double_click_makes_one_write_and_undo_takes_it_back(seeded, open_page):
    page = open_page(seeded)

    button(page, "Mark done").dblclick(delay=60)
    expect(page.locator(".goal.focused")).to_contain_text("Draft packet labels")
    assert seeded.activity() == [("tick", "page")]
    button(page, "Undo").click()

    expect(page.locator(".goal.focused")).to_contain_text("Collect the shelf")


@pytest.mark.parametrize(
    "clipboard", ["undefined", "{writeText: () => Promise.reject(new Error())}"], ids=["missing", "refusing"]
)
def test_without_a_clipboard_the_text_is_selected_and_nothing_says_copied(seeded, open_page, clipboard):
    page = open_page(seeded, f"/agents/hermes?goal={seed_goal(2)}")
    page.evaluate(f"void Object.defineProperty(navigator, 'clipboard', {{value: {clipboard}}})")

    button(page.get_by_role("dialog"), "Copy briefing").click()

    box = page.get_by_label("Text to copy")
    expect(box).to_be_focused()
    wanted = seeded.operator.get(f"/__hermes_missions/goal?id={seed_goal(2)}").json()["copy_text"]
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == wanted
    expect(page.get_by_text("Copied")).to_have_count(0)


def test_markup_is_inert_text_and_long_words_wrap_on_every_page(server, open_page):
    text = f"{MARKUP} {'W' * 70}"
    goals = [make_goal(n, title=text, done_when=text, full_prompt=f"Why: {text}", checks=[text]) for n in (1, 2)]
    plan = make_plan(title=text, binary_outcome=text, mini_goals=goals)
    first, active = (server.post("create", plan).json()["mission"] for _ in range(2))
    draft = server.post("preview", plan).json()["draft_id"]
    page = open_page(server, width=360)

    for path in (
        "?view=grid",
        *(f"?goal={goal['id']}" for goal in active["mini_goals"]),
        f"/archive?q={MARKUP}",
        f"/mission?id={first['id']}",
        f"/drafts/{draft}",
        f"/drafts/{draft}/editor",
        "/backups",
    ):
        visit(page, f"/agents/hermes{path}")
        assert MARKUP in page.locator("#page").text_content()
        assert page.evaluate("[window.ran, document.querySelector('img, [href^=javascript]')]") == [None, None]
        assert_usable(page)


def test_clearing_asks_for_the_word(seeded, open_page):
    page = open_page(seeded)
    button(page, "Clear mission").click()
    word = page.get_by_label("Type clear to confirm")

    word.fill("yes")
    word.press("Enter")
    assert seeded.missions()["active"] == SEEDS
    word.fill("clear")
    word.press("Enter")

    expect(title(page)).to_have_text("What do you want done?")
    assert seeded.activity() == [("clear", "page")]


def test_archive_searches_pages_shows_and_reactivates(server, open_page):
    server.write({**make_store(30), "active": None})
    page = open_page(server, "/agents/hermes/archive")
    rows = page.locator(".row-title")

    expect(rows).to_have_count(12)
    link(page, "Older").click()
    expect(rows.first).to_have_text("Mission number 0017")
    page.get_by_role("searchbox").press_sequentially("NUMBER 0003")
    expect(rows).to_have_text(["Mission number 0003"])
    expect(page.get_by_role("searchbox")).to_have_value("NUMBER 0003")
    rows.click()
    wait_until_live(page)
    expect(page.locator("article.goal")).to_have_count(7)
    button(page, "Reactivate").click()

    expect(page.get_by_text("Active mission", exact=True)).to_be_visible()
    assert server.missions()["active"] == "mission-0003"
