import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, link, title, visit, wait_until_live
from tests.support.documents import fill
from tests.support.examining import found
from tests.support.model import Step
from tests.support.office import word
from tests.support.runs import Run
from tests.support.tasks import LETTER, Task

pytestmark = pytest.mark.only("hermes")
PHONE = {"width": 390, "color_scheme": "dark"}
SLOW = {"timeout": 90_000}


def test_from_a_first_start_to_an_accepted_word_document(own_rig, open_page, tmp_path):
    """It takes four clicks."""
    rig = own_rig(first_start=True)
    (folder := rig.server.home / "Letters").mkdir()
    letter = word("Dear friends,", "Thank you for your gift.")
    fill(tmp_path, {"made.docx": letter})
    rig.model.says(Step(shell=f"cp {tmp_path}/made.docx thanks.docx"), "It is in thanks.docx.")
    rig.model.examiner_says(found())
    page = open_page(rig.server, rig.server.unlock_url, unlocked=False, **PHONE)
    assert_usable_on_phone_and_desktop(page)

    page.get_by_label("what you want").fill(LETTER)
    button(page, "Browse").click()
    button(page, "Letters").click()
    button(page, "Do it now").click()
    expect(page.locator("#review")).to_contain_text("Thank you for your gift.", **SLOW)
    expect(page.locator("#examination")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    button(page, "Accept").click()

    expect(page.locator("#delivered")).to_be_visible()
    assert (folder / "thanks.docx").read_bytes() == letter
    assert_usable_on_phone_and_desktop(page)


def test_today_remembers_the_folder_and_sets_a_task_to_repeat(rig, open_page):
    rig.model.says("Done.")
    Task.make(rig).run.reaches("review")
    page = open_page(rig.server, "/agents/hermes/today", **PHONE)
    assert_usable_on_phone_and_desktop(page)

    page.get_by_label("A task for").fill("Sum up the week's sales")
    page.get_by_text("Repeat it, or limit").click()
    page.get_by_label("Repeat this task").check()
    page.get_by_role("combobox", name="On", exact=True).select_option("friday")
    page.get_by_label("Budget for each run").fill("2")
    assert_usable_on_phone_and_desktop(page)
    button(page, "Set it to repeat").click()

    expect(title(page)).to_have_text("Tasks")
    wait_until_live(page)
    row = page.locator("#task-list > li", has_text="week's sales")
    expect(row).to_contain_text("Every Friday at 08:00")
    expect(row).to_contain_text(rig.workspace.name)
    assert_usable_on_phone_and_desktop(page)
    button(row, "Pause").click()
    expect(row).to_contain_text("paused")
    button(row, "Delete").click()
    button(page, "Delete the task").click()
    expect(page.locator("#task-list > li")).to_have_count(1)


def test_a_mission_takes_a_task_and_its_run_takes_files(rig, open_page):
    Run.reviewed(rig, "touch guide.md", checks=["test -f guide.md"], setup="true").must("accept")
    rig.model.says(Step(question="Is there a list?"), Step(shell="cp donors.csv letter.md"), "Done.")
    rig.model.examiner_says(found())
    page = open_page(rig.server, **PHONE)

    page.get_by_text("Also do this").click()
    page.get_by_label("A task for").fill(LETTER)
    assert_usable_on_phone_and_desktop(page)
    button(page, "Do it now").click()
    request = page.locator("#run-state .request")
    expect(request).to_be_visible(**SLOW)
    request.locator("[type=file]").set_input_files({"name": "donors.csv", "mimeType": "text/csv", "buffer": b"Ada"})
    expect(button(request, "Remove donors.csv")).to_be_visible()
    assert_usable_on_phone_and_desktop(page)
    button(request, "Yes").click()

    expect(page.locator("#review")).to_contain_text("Ada", **SLOW)
    run = rig.server.operator.get("/__hermes_runs").json()["runs"][0]
    assert (run["setup"]["command"], len(run["earlierChecks"]), bool(run["missionId"])) == ("true", 1, True)


def test_chat_hands_a_request_over_without_starting_anything(rig, open_page):
    page = open_page(rig.server, "/agents/hermes/chat")
    page.locator("#prompt").fill(LETTER)

    link(page, "Do it as a task").click()

    expect(page.get_by_label("A task for")).to_have_value(LETTER)
    assert rig.server.operator.get("/__tasks").json()["tasks"] == []


@pytest.mark.stand_in
def test_the_first_page_opens_on_the_agent_that_is_ready(own_rig, open_page, tmp_path):
    fill(tmp_path, {"broken": "#!/bin/sh\nexit 1\n"})
    (tmp_path / "broken").chmod(0o755)
    rig = own_rig(both_agents=True, HERMES_BIN=tmp_path / "broken")

    page = open_page(rig.server, rig.server.unlock_url, unlocked=False)

    expect(page.get_by_label("Tell Claude Code what you want")).to_be_visible()
    visit(page, "/")
    assert page.url.endswith("/agents/claude-code")
