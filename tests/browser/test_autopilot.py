import signal

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, link, title, visit, wait_until_live
from tests.support.autopilot import APART, Crew, Piloted, piloted_goal
from tests.support.folders import names_in
from tests.support.model import Step
from tests.support.planning import QUESTIONS
from tests.support.plans import make_plan
from tests.support.server import wait_until

PATIENTLY = {"timeout": 120_000}
COUNT_CLICKS = "addEventListener('click', (event) => event.isTrusted && clicked(), true)"


class Writers(Crew):
    """Its agents use their file tools, which need no approval even where there is no sandbox."""

    def __init__(self, model):
        super().__init__(model)
        self.is_written = set()

    def usual_answer(self, number, request):
        if number in self.is_written:
            return f"Step {number} is done."
        self.is_written.add(number)
        name, key = ("write_file", "path") if "write_file" in request.tools else ("Write", "file_path")
        tool = (name, {key: f"{number}.txt", "content": f"Step {number}\n"})
        return Step(tool=tool) if name in request.tools else Step(shell=f"echo Step {number} > {number}.txt")


@pytest.mark.real_too
@pytest.mark.only("claude-code")
@pytest.mark.timeout(600)
def test_six_goals_go_from_a_wish_to_their_verdict_on_both_agents(own_rig, open_page):
    rig = own_rig(start=False, both_agents=True, ANSWER_TIMEOUT=2)
    order = {1: [], 2: [1], 3: [1], 4: [2, 3], 5: [4], 6: [5]}
    goals = [piloted_goal(n, after, **({"actor": "human"} if n == 5 else {})) for n, after in order.items()]
    rig.model.says(QUESTIONS, make_plan(mini_goals=goals))
    page, clicks = open_page(rig.server.start(), "/agents/claude-code"), []
    page.expose_function("clicked", lambda: clicks.append(page.url))
    page.add_init_script(COUNT_CLICKS)
    page.get_by_label("what you want").fill("A guide to the canal")
    button(page, "Plan a mission").click()
    expect(title(page)).to_have_text("A few questions first", **PATIENTLY)
    wait_until_live(page)
    button(page, "Write the plan").click()
    expect(title(page)).to_have_text(make_plan()["title"], **PATIENTLY)
    wait_until_live(page)
    crew = Writers(rig.model)
    crew.first(2, Step(question="Which towpath?", choices=("North", "South")))

    clicks.clear()
    button(page, "Set active mission").click()
    link(page, "Put on autopilot").click()
    wait_until_live(page)
    for number in (3, 6):
        page.get_by_label(f"Agent for goal {number}").select_option("hermes")
    button(page, "Start autopilot").click()
    card = page.locator("#autopilot")
    expect(card).to_contain_text("Autopilot is on")
    assert len(clicks) == 3

    # Overnight, goal 2 asks its question, and the server is killed.
    expect(card).to_contain_text("nothing left to do", **PATIENTLY)
    wait_until(lambda: rig.server.sql("SELECT 1 FROM missions_run WHERE is_resting AND state = 'needs_you'"))
    page.goto("about:blank")
    rig.server.stop(signal.SIGKILL)
    rig.server.start()
    visit(page, "/agents/claude-code/today")
    button(page, "South").click()
    visit(page, "/agents/claude-code")
    expect(link(card, "Review 4 results")).to_be_visible(**PATIENTLY)
    assert "South" in crew.asked(2)[-1].text
    folder = rig.server.home / "Missions" / "publish-a-field-guide-to-canal-wildlife"
    assert names_in(folder) == []

    link(card, "Review 4 results").click()
    clicks.clear()
    for number in (1, 2, 3):
        expect(title(page)).to_have_text(f"Finish step {number}")
        wait_until_live(page)
        button(page, "Accept and next").click()
    expect(title(page)).to_have_text("Finish step 4", **PATIENTLY)
    assert len(clicks) == 3
    wait_until_live(page)
    crew.is_written.remove(4)
    page.locator("#reject").click()
    page.locator("#reject-run textarea").fill("Leave out the rats")
    button(page.locator("#reject-run"), "Reject").click()
    wait_until(lambda: "Leave out the rats" in crew.asked(4)[-1].text, timeout=120)

    def accept_the_last():
        visit(page, "/agents/claude-code")
        link(card, "Review 1 result").click(**PATIENTLY)
        wait_until_live(page)
        page.locator("#accept").click()
        expect(button(page, "Undo")).to_be_visible(**PATIENTLY)
        visit(page, "/agents/claude-code/today")

    accept_the_last()
    button(page, "Mark done").click()
    expect(button(page, "Mark done")).to_have_count(0)
    accept_the_last()
    button(page, "Yes, achieved").click()

    assert wait_until(lambda: rig.server.missions()["mission"].get("verdict"))["achieved"] is True
    assert names_in(folder) == ["1.txt", "2.txt", "3.txt", "4.txt", "6.txt"]
    assert rig.server.sql("SELECT agent, count(*) FROM missions_run GROUP BY 1") == [("claude-code", 4), ("hermes", 2)]
    kinds = {kind for (kind,) in rig.server.sql("SELECT json_extract(data, '$.kind') FROM chat_entry")}
    assert kinds & {"question", "approval"} == {"question"}


@pytest.mark.only("claude-code")
def test_consent_page_sends_what_was_chosen_and_the_board_pauses_and_stops_it(rig, open_page):
    mission = Piloted(rig, APART)
    mission.crew.hold(1)
    page = open_page(rig.server, "/agents/claude-code/autopilot", width=390, color_scheme="dark")
    page.get_by_label("Folder").first.fill(str(rig.workspace))
    page.get_by_label("2. Finish step 2").uncheck()
    page.get_by_label("Budget in dollars").fill("7")
    assert_usable_on_phone_and_desktop(page)

    button(page, "Start autopilot").click()

    card = page.locator("#autopilot")
    expect(card).to_contain_text("of $7.00")
    expect(card.locator("li")).to_contain_text(["At work.", "Waits for your review."])
    assert_usable_on_phone_and_desktop(page)
    wait_until_live(page)
    button(card, "Pause").click()
    expect(card).to_contain_text("Autopilot is paused")
    page.locator("#autopilot-stop").click()
    button(page, "Stop autopilot").click()
    expect(link(page, "Put on autopilot")).to_be_visible()
    assert [mission.state(number) for number in APART] == ["paused", None, "review"]


@pytest.mark.only("claude-code")
def test_always_allow_is_listed_on_the_board_and_removed_there(rig, open_page):
    mission = Piloted(rig, {1: []})
    mission.crew.first(1, Step(shell="rm -f scraps"), Step(shell="rm -f scraps"))
    mission.start(permissions="ask")
    page = open_page(rig.server, "/agents/claude-code/today", width=390, color_scheme="dark")

    button(page, "Always allow").click()

    mission.reaches(1, "review")
    visit(page, "/agents/claude-code")
    page.get_by_text("Always allowed in this mission (1)").click()
    assert_usable_on_phone_and_desktop(page)
    button(page, "Remove this rule").click()
    expect(page.locator("#rules")).to_have_count(0)


def test_address_for_notifications_is_added_and_removed_in_today(server, open_page):
    page = open_page(server, "/agents/hermes/today", width=390, color_scheme="dark")
    page.get_by_text("Notify me by phone or mail").click()
    page.get_by_label("Address").fill(f"json://127.0.0.1:{server.port}/secret")

    button(page, "Add").click()
    button(page, "Send a test").click()

    expect(page.get_by_text("did not take the message")).to_be_visible()
    expect(page.get_by_label("Address")).to_have_value("")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Remove JSON").click()
    expect(page.locator("#destinations li")).to_have_count(0)


def test_demo_shows_it_in_mid_flight(server, open_page):
    page = open_page(server, "/agents/hermes?demo=1", unlocked=False)

    expect(page.locator("#autopilot li")).to_contain_text(["Waits for your review.", "At work."])
