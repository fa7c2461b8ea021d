"""A mission of code and one of documents, side by side for fifteen days."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, link, title, visit, wait_until_live
from tests.support.clock import Clock
from tests.support.documents import fill
from tests.support.folders import commit_all
from tests.support.model import Step
from tests.support.planning import QUESTIONS
from tests.support.plans import make_plan
from tests.support.runs import Run
from tests.support.server import wait_until

CODE, WORKSHOP = "Ship the first release of the glaze calculator", "Fill twelve seats at a Saturday pottery workshop"


def day(number):
    return str(datetime.now(UTC).date() + timedelta(days=number))


def code_plan():
    goals = [
        {"title": "Fix the rounding", "actor": "agent", "due": day(4), "checks": ["grep -q round glaze.py"]},
        {"title": "Publish the package", "actor": "agent", "attended": True, "due": day(18)},
    ]
    return make_plan(title=CODE, binary_outcome="Anyone can install it", mini_goals=goals)


def workshop_plan():
    goals = [
        {"title": "Write the flyer", "actor": "agent", "due": day(3), "deliverables": ["flyer.md"]},
        {"title": "Send the mailing", "actor": "human", "due": day(5), "after": [1]},
        {"title": "Book the studio", "actor": "human", "due": day(7), "after": []},
        {"title": "Teach the workshop", "actor": "human", "due": day(20), "after": [2, 3]},
    ]
    measure = {"label": "seats sold", "target": 12}
    return make_plan(title=WORKSHOP, binary_outcome="Twelve seats are paid for", mini_goals=goals, measure=measure)


def open_today(page):
    page.locator("#needs-you").click()
    expect(title(page)).to_have_text("Today")
    wait_until_live(page)


def rows(page, section):
    return page.locator(f"#{section} .row-title")


def row(page, section, text):
    return page.locator(f"#{section} li", has_text=text)


@pytest.mark.only("claude-code")
@pytest.mark.stand_in
def test_today_is_right_each_morning(own_rig, open_page, workspace, tmp_path):
    clock = Clock(tmp_path)
    rig = own_rig(start=False)
    rig.server.program = clock.program
    rig.server.start()
    fill(workspace, {"glaze.py": "ratio = 1 / 3\n"})
    commit_all(workspace)
    code = rig.server.post("create", code_plan()).json()["mission"]
    page = open_page(rig.server, f"/agents/{rig.agent}", width=390, color_scheme="dark")

    rig.model.says(QUESTIONS, workshop_plan())
    page.get_by_text("Plan the next mission").click()
    page.locator("#wish-text").fill("Fill my workshop")
    page.locator("#picker-wish").set_input_files({"name": "prices.csv", "mimeType": "text/csv", "buffer": b"Seat,45"})
    expect(button(page, "Remove prices.csv")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    button(page, "Plan a mission").click()
    page.get_by_label("What exists today?").fill("I have twelve wheels")
    button(page, "Write the plan").click()
    expect(page.get_by_label("going too")).to_be_checked()
    expect(page.locator("#shown")).to_contain_text("Seat,45")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Set active mission").click()
    expect(page.locator("#switcher a")).to_have_text([WORKSHOP, CODE])
    expect(page.locator(".focused .delivers")).to_contain_text("flyer.md")
    run_link = page.get_by_role("link", name="Run", exact=True)
    expect(run_link).to_be_in_viewport(ratio=1)

    rig.model.says(Step(shell="rm -rf old; echo '# Pottery' > flyer.md"), "Written.")
    run_link.click()
    wait_until_live(page)
    button(page, "Start the run").click()
    expect(page.locator("#state-name")).not_to_have_text("Running", timeout=60_000)
    open_today(page)
    expect(row(page, "waiting", "Write the flyer")).to_contain_text(WORKSHOP)
    expect(rows(page, "own-goals")).to_have_text(["Book the studio"])
    expect(row(page, "agents", "Ready to run")).to_contain_text("Fix the rounding")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Approve").click()
    link(page.locator("#waiting"), "Review").click(timeout=60_000)
    button(page, "Accept").click()
    expect(page.locator("#state-name")).to_have_text("Accepted")
    assert "I have twelve wheels" in rig.model.asked[-1].text
    assert sorted(file.name for file in rig.server.home.glob("Missions/*/*")) == ["flyer.md", "prices.csv"]
    open_today(page)
    visit(page, f"/agents/{rig.agent}")

    clock.move_to_day(5)
    fix = Run.reviewed(rig, "echo round >> glaze.py", missionId=code["id"], goalId=code["mini_goals"][0]["id"])
    open_today(page)
    expect(rows(page, "waiting")).to_have_text(["Fix the rounding"])
    expect(rows(page, "own-goals")).to_have_text(["Send the mailing", "Book the studio"])
    expect(row(page, "own-goals", "Send the mailing")).to_contain_text("Due today")
    expect(row(page, "glance", CODE)).to_contain_text("1 day behind, held up by Fix the rounding")
    expect(row(page, "glance", WORKSHOP)).to_contain_text("Goals on time")
    expect(page.locator("#new-events strong")).to_have_text(
        ["Ready for review", "The judge: done", "Run started with Claude Code"]
    )
    button(row(page, "own-goals", "Book the studio"), "Mark done").click()
    fix.must("accept")
    expect(rows(page, "own-goals")).to_have_text(["Send the mailing", "Publish the package"])
    link(page.locator("#own-goals"), "Send the mailing").click()
    link(page.locator("#drawer"), "flyer.md").click()
    expect(page.get_by_role("heading", name="Pottery", exact=True)).to_be_visible()

    clock.move_to_day(15)
    open_today(page)
    expect(page.locator("#waiting")).to_have_count(0)
    expect(page.locator("#no-news")).to_be_visible()
    expect(row(page, "own-goals", "Send the mailing")).to_contain_text("10 days overdue")
    expect(row(page, "glance", WORKSHOP)).to_contain_text("10 days behind, held up by Send the mailing")
    expect(row(page, "glance", CODE)).to_contain_text("On pace")
    assert_usable_on_phone_and_desktop(page)

    link(page.locator("#glance"), WORKSHOP).click()
    wait_until_live(page)
    button(page, "One more").click(click_count=5, delay=20)
    wait_until(lambda: rig.server.missions()["mission"]["measure"]["current"] == 5)
    expect(page.get_by_label("seats sold so far")).to_have_value("5")
    link(page, "All goals").click()
    expect(page.locator("#order li").last).to_contain_text("Waits for goal 2")
    assert_usable_on_phone_and_desktop(page)
    _, mailing, _, teaching = workshop_plan()["mini_goals"]
    rig.model.says(
        workshop_plan() | {"mini_goals": [mailing | {"due": day(16), "after": []}, teaching | {"after": [1]}]}
    )
    page.get_by_text("Revise what is left").click()
    page.get_by_label("What has changed?").fill("The mailing goes out tomorrow")
    button(page, "Revise with").click()
    expect(page.locator("#differences")).to_contain_text("1 goal changed")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Save the revision").click()
    expect(page.locator("#pace")).to_contain_text("Goals on time")
    expect(page.locator("#progress")).to_contain_text("2 of 4 done")
    link(page.locator("#switcher"), CODE).click()
    expect(title(page)).to_have_text(CODE)
