"""The main job from end to end, as a new user would do it."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, clipboard, link, open_section, title, toast, wait_until_live
from tests.support.plans import SEEDS, SEEDS_TITLE, make_plan


@pytest.mark.parametrize(("slug", "width", "theme"), [("hermes", 1440, "dark"), ("claude-code", 390, "light")])
def test_plan_commit_copy_tick_and_reactivate(seeded, open_page, slug, width, theme):
    plan = make_plan(title="Print the canal's $HOME `guide` this spring")
    page = open_page(seeded, f"/agents/{slug}", width=width, color_scheme=theme)
    expect(title(page)).to_have_text(SEEDS_TITLE)
    assert_usable(page)

    page.get_by_text("Plan the next mission").click()
    page.get_by_text("Other ways to bring a plan").click()
    button(page, "Copy planning prompt").click()
    expect(toast(page)).to_contain_text("Copied")
    command = re.search(r"^curl .*?^END_OF_PLAN$", clipboard(page), re.DOTALL | re.MULTILINE)[0]
    subprocess.run(["sh", "-c", command.replace("PLAN_JSON", json.dumps(plan))], env=seeded.env, check=True)

    link(page, f"Preview {plan['title']}").click()
    wait_until_live(page)
    page.get_by_label(f"Keep “{SEEDS_TITLE}” going too").uncheck()
    assert_usable(page)
    button(page, "Set active mission").click()
    expect(page.get_by_text("21 days left")).to_be_visible()
    expect(title(page)).to_have_text(plan["title"])
    wait_until_live(page)

    link(page, "Open prompt").click()
    drawer = page.get_by_role("dialog", name="Finish step 1")
    expect(drawer).to_contain_text("/goal Do step 1.")
    assert_usable(page)
    button(drawer, "Copy /goal prompt").click()
    expect(toast(page)).to_contain_text("Copied")
    assert clipboard(page).startswith("/goal Do step 1.\n")
    button(drawer, "Mark done").click()
    expect(toast(page)).to_contain_text("Goal 1 is done")
    page.keyboard.press("Escape")
    expect(page.locator(".goal.focused")).to_contain_text("Finish step 2")
    expect(page.get_by_text("1 of 4 done")).to_be_visible()

    open_section(page, "Archive")
    wait_until_live(page)
    button(page, f"Reactivate {SEEDS_TITLE}").click()
    assert_usable(page)
    button(page, "Replace it").click()
    expect(title(page)).to_have_text(SEEDS_TITLE)

    assert page.url == f"{seeded.url}/agents/{slug}"
    assert seeded.stored()["active"] == SEEDS
    assert seeded.activity() == [("preview", "rest"), ("commit", "page"), ("tick", "page"), ("set_active", "page")]
