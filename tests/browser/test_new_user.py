import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link, title, visit, wait_until_live
from tests.support.model import Step
from tests.support.planning import QUESTIONS
from tests.support.plans import make_goal, make_plan

SLOW = {"timeout": 90_000}


@pytest.mark.hermes_next
@pytest.mark.only("hermes")
def test_from_wish_to_accept_with_only_todays_hermes(own_rig, open_page):
    rig = own_rig(start=False, first_start=True)
    del rig.server.env["MISSION_CONTROL_HERMES_BIN"]
    # First on PATH, so that the search can never reach a Hermes that is installed on this machine.
    rig.server.env["PATH"] = f"{rig.server.home}/.local/bin:/usr/bin:/bin"
    rig.server.start()
    plan = make_plan(mini_goals=[make_goal(checks=["test -f guide.md"])])
    command, doomed = rig.risky_command()
    asking = Step(question="Which birds?", choices=("Herons", "Coots", "Swans"), multiple=True)
    rig.model.says(QUESTIONS, plan, Step(shell=command), asking, Step(shell="echo Birds > guide.md"), "It is written.")

    page = open_page(rig.server, "/agents/hermes/overview")
    expect(page.locator("#health h2")).to_have_text("Ready", **SLOW)
    expect(page.locator("#health .banner")).to_have_count(0)

    visit(page, "/agents/hermes")
    page.get_by_label("what you want").fill("A guide to the canal")
    button(page, "Plan a mission").click()
    expect(title(page)).to_have_text("A few questions first", **SLOW)
    wait_until_live(page)
    button(page, "Write the plan").click()
    expect(title(page)).to_have_text(plan["title"], **SLOW)
    wait_until_live(page)
    button(page, "Set active mission").click()

    page.get_by_role("link", name="Run", exact=True).click()
    wait_until_live(page)
    page.get_by_label("Folder", exact=True).fill(str(rig.workspace))
    # With the defaults nothing would be asked, and the command could not reach the folder.
    page.get_by_label("What it may do").select_option("ask")
    page.locator("#more > summary").click()
    page.get_by_label("Where it works").select_option("folder")
    button(page, "Start the run").click()
    state = page.locator("#run-state")
    expect(state.locator(".request")).to_contain_text(command, **SLOW)
    button(state, "Approve").click()
    state.get_by_label("Coots").check()
    state.get_by_label("Swans").check()
    assert_usable(page)
    button(state, "Answer").click()
    expect(page.locator("#review")).to_contain_text("guide.md", **SLOW)
    button(page, "Accept").click()
    link(page, "Back to the mission").click()

    expect(page.locator(".progress-label")).to_contain_text("1 of 1 done")
    assert not doomed.exists()
    assert json.loads(rig.model.asked[4].last)["responses"][0]["user_response"] == ["Coots", "Swans"]
