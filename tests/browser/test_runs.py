import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link, title, toast, wait_for_refresh, wait_until_live
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan


def test_from_run_to_accept(rig, open_page):
    width, scheme = {"hermes": (390, "light"), "claude-code": (1440, "dark")}[rig.agent]
    goal = make_goal(full_prompt="/goal Make the table.\nverify: it opens", checks=["test -f out.csv"])
    rig.server.post("create", make_plan(mini_goals=[goal]))
    command, _ = rig.risky_command()
    contract = Step("outcome: A table", holds=(1,))
    rig.model.says(contract, "Done!", Step(shell=f"{command}; touch out.csv"), "It is there.", "With a header.")
    page = open_page(rig.server, f"/agents/{rig.agent}", width=width, color_scheme=scheme)

    page.get_by_role("link", name="Run", exact=True).click()
    wait_until_live(page)
    expect(button(page, "Start the run")).to_be_in_viewport()
    page.get_by_text("More options").click()
    expect(page.get_by_label("Verification")).to_have_value("it opens")
    button(page, "draft it").click()
    wait_for_refresh(page)
    expect(page.locator("[data-draft-contract]")).to_have_attribute("aria-busy", "true")
    contract.release()
    expect(page.get_by_label("Outcome")).to_have_value("A table")
    page.get_by_label("Where it works").select_option("folder")
    page.get_by_label("Folder", exact=True).fill("/no/such/folder")
    button(page, "Start the run").click()
    expect(toast(page)).to_contain_text("Nothing is there")
    assert_usable(page)
    page.get_by_label("Folder", exact=True).fill(str(rig.workspace))
    button(page, "Start the run").click()

    expect(page.locator("#state-name")).to_have_text("Needs you")
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    expect(page.locator("#checks")).to_contain_text("Failed")
    assert_usable(page)
    expect(button(page, "Approve")).to_be_in_viewport()
    page.get_by_label("Message to the agent").fill("A header")
    button(page, "Approve").click()
    expect(page.locator("#run-state")).to_be_focused()
    expect(page.locator("#summary")).to_contain_text("It is there.")
    expect(page.locator("#review")).to_contain_text("out.csv")
    expect(page.get_by_label("Message to the agent")).to_have_value("A header")
    button(page, "Send back").click()
    expect(page.locator("#summary")).to_contain_text("With a header.")
    assert_usable(page)
    button(page, "Accept").click()
    link(page, "Back to the mission").click()

    expect(page.locator(".progress-label")).to_contain_text("1 of 1 done")
    link(page.locator("#header"), {"hermes": "Claude Code", "claude-code": "Hermes"}[rig.agent]).click()
    expect(page.locator(".goal .actor")).to_have_text({"hermes": "Hermes", "claude-code": "Claude Code"}[rig.agent])
    link(page, "Evidence from its run").click()
    expect(page.locator("#verified")).to_contain_text("The check passed.")


@pytest.mark.only("hermes")
def test_new_need_is_counted_and_notified_only_when_asked_for(rig, open_page):
    page = open_page(rig.server, "/agents/hermes/today")
    page.evaluate(
        """window.shown = []; document.hasFocus = () => false;
        window.Notification = class { static permission = "granted"; static requestPermission = async () => "granted";
          constructor(kind, { body }) { shown.push(`${kind}: ${body}`) } }; null"""
    )
    rig.server.post("preview", make_plan(title="Unasked"))
    expect(page.locator("#needs-you")).to_have_text("Today 1 waiting")

    page.get_by_label("Notify me").check()
    rig.server.post("preview", make_plan(title="Asked for"))

    expect(page).to_have_title(re.compile(r"^\(2\) "))
    assert page.evaluate("shown") == ["Draft: Asked for"]
    assert_usable(page)


def test_demo_shows_a_run_and_can_start_none(server, open_page):
    page = open_page(server, "/agents/hermes?demo=1", unlocked=False)

    page.get_by_role("link", name="Review", exact=True).click()

    expect(title(page)).to_have_text("Build the booking page")
    expect(page.frame_locator("#review iframe").get_by_role("heading")).to_have_text("Bake your first sourdough")
    link(page, "All changes").click()
    expect(page.locator(".diff-row ins").last).to_contain_text("<a href")
    expect(button(page, "Accept")).to_be_disabled()
    assert_usable(page)
