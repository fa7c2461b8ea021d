import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_usable,
    assert_usable_on_phone_and_desktop,
    button,
    link,
    send,
    title,
    toast,
    visit,
    wait_until_live,
)
from tests.support.model import Step
from tests.support.planning import QUESTIONS
from tests.support.plans import SEEDS, make_goal, make_plan, seed_goal


def reload(page):
    page.reload()
    wait_until_live(page)


@pytest.mark.only("claude-code")
def test_from_wish_to_verdict(rig, open_page):
    page = open_page(rig.server, f"/agents/{rig.agent}", width=390, color_scheme="dark")
    long_plan = make_plan(mini_goals=[make_goal(n, full_prompt="word " * 100) for n in (1, 2, 3)])
    revised = {**long_plan, "deadline_days": 14, "mini_goals": long_plan["mini_goals"][:2]}
    rig.model.says(QUESTIONS, writing := Step(json.dumps(long_plan), holds=(200,)), revised)

    page.get_by_label("what you want").fill("A guide to the canal")
    reload(page)
    button(page, "Plan a mission").click()
    expect(title(page)).to_have_text("A few questions first")
    wait_until_live(page)
    page.get_by_label("What limits you?").fill("Weekends only")
    assert_usable_on_phone_and_desktop(page)
    reload(page)
    button(page, "Write the plan").click()
    expect(page.locator("#goals-so-far")).to_contain_text("Finish step 1")
    reload(page)
    assert_usable_on_phone_and_desktop(page)
    writing.release()

    expect(title(page)).to_have_text(long_plan["title"])
    for said in ("A guide to the canal", "A: Weekends only"):
        assert said in rig.model.asked[1].last
    wait_until_live(page)
    page.get_by_label("What should change?").fill("Two weeks, two goals")
    button(page, "Revise").click()
    expect(page.locator("#versions del")).to_have_text(["21", "Finish step 3"])
    assert_usable_on_phone_and_desktop(page)
    assert not rig.server.file.exists()

    wait_until_live(page)
    button(page, "Set active mission").click()
    expect(page.locator("#pace")).to_contain_text("On pace")
    wait_until_live(page)
    button(page.locator("#goal-focus"), "Mark done").click()
    expect(page.locator("#pace")).to_contain_text("7 days ahead")
    link(page, "All goals").click()
    expect(page.get_by_role("img", name="1 of 2 goals are done on day 0 of 14")).to_be_visible()
    link(page, "One at a time").click()
    button(page.locator("#goal-focus"), "Mark done").click()
    expect(page.locator("#verdict-question")).to_be_focused()
    expect(page.locator("#needs-you")).to_have_text("Today 1 waiting")
    page.get_by_label("A note for the record").fill("Printed on time")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Yes, achieved").click()
    expect(page.locator("#verdict-note")).to_have_text("Printed on time")
    assert rig.server.missions()["mission"]["verdict"]["achieved"] is True


@pytest.mark.only("hermes")
def test_plan_in_a_chat_reply_can_be_previewed(rig, open_page):
    page = open_page(rig.server, "/agents/hermes/chat")
    rig.model.says(f"How about:\n```json\n{json.dumps(make_plan())}\n```")

    send(page, "Plan something")
    button(page, "Preview this plan").click()

    expect(title(page)).to_have_text(make_plan()["title"])


@pytest.mark.only("hermes")
def test_agent_writes_one_goal_in_the_editor(rig, open_page):
    page = open_page(rig.server, "/agents/hermes/editor")
    rig.model.says("Sure, here it is.", "/goal Draft twelve pages.")
    goal = page.locator("fieldset").first
    goal.get_by_label("Goal title").fill("Draft the text")
    goal.get_by_label("Full prompt").fill("Mine")

    button(goal, "Have Hermes write it").click()

    expect(goal.get_by_label("Full prompt")).to_have_value("/goal Draft twelve pages.")
    button(toast(page), "Undo").click()
    expect(goal.get_by_label("Full prompt")).to_have_value("Mine")


def test_second_of_two_edit_forms_is_told_and_keeps_its_text(seeded, open_page):
    first, second = open_page(seeded), open_page(seeded, width=390)
    for page, text in ((first, "First title"), (second, "Second title")):
        link(page, "Edit").click()
        page.locator("[name=title]").fill(text)
        wait_until_live(page)

    first.get_by_label("Goal title").first.fill("Only the first changed this")
    button(second, "Remove").last.click()

    button(first, "Save changes").click()
    expect(title(first)).to_have_text("First title")
    button(second, "Save changes").click()

    expect(second.locator("#conflict del")).to_have_text(["First ", "Host opening morning"])
    expect(second.locator("[name=title]")).to_have_value("Second title")
    assert_usable(second)
    button(second, "Save changes").click()
    expect(title(first)).to_have_text("Second title")
    goals = seeded.missions()["mission"]["mini_goals"]
    assert (len(goals), goals[0]["title"]) == (3, "Only the first changed this")


def test_editor_says_that_edits_are_old_and_keeps_them_if_the_mission_is_gone(seeded, open_page):
    page = open_page(seeded, f"/agents/hermes/mission/editor?id={SEEDS}")
    page.locator("[name=title]").fill("Typed")
    reload(page)
    expect(page.locator("#restored")).to_be_visible()
    seeded.write({"active": None, "missions": {}})

    button(page, "Save changes").click()

    expect(toast(page)).to_contain_text("no mission with that id")
    expect(page.locator("[name=title]")).to_have_value("Typed")


def test_notes_outlast_a_reload_and_a_change_from_elsewhere(seeded, open_page):
    page = open_page(seeded, f"/agents/hermes?goal={seed_goal(2)}")
    page.get_by_text("Add notes or links").click()
    page.get_by_label("Notes and links").fill("<b>See</b> https://example.test/shelf javascript:alert(1)")
    seeded.post("notes", {"goalId": seed_goal(2), "notes": "From a script"})
    reload(page)

    button(page, "Save notes").click()
    expect(toast(page)).to_contain_text("changed elsewhere")
    expect(page.locator("#drawer [name=previous]")).to_have_value("From a script")
    button(page, "Save notes").click()

    expect(page.locator("#notes-text")).to_contain_text("<b>See</b>")
    expect(page.locator("#notes-text a")).to_have_text(["https://example.test/shelf"])


def test_archived_mission_is_exported_begun_again_and_deleted(seeded, open_page):
    seeded.post("clear", {"confirm": "clear"})
    page = open_page(seeded, address := f"/agents/hermes/mission?id={SEEDS}")
    button(page, "Export").click()
    with page.expect_download() as download:
        link(page, "Markdown").click()
    assert download.value.suggested_filename == "open-neighbourhood-seed-library-with-forty-packets.md"

    link(page, "Start a new plan from it").click()
    expect(title(page)).to_have_text("Write a plan")
    wait_until_live(page)
    button(page, "Preview").click()
    expect(page.locator(".goal")).to_have_count(4)

    visit(page, address)
    button(page.locator("#mission-actions"), "Delete").click()
    button(page, "Delete mission").click()
    expect(title(page)).to_have_text("Archive")
    assert SEEDS not in seeded.stored()["missions"]
