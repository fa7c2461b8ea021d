import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, toast
from tests.support.autopilot import Piloted
from tests.support.documents import fill, pdf_with
from tests.support.examining import RIGHT_SIZE, SHORT_BY_ONE, WRONG_SIZE, examined, found, quoting
from tests.support.model import Step
from tests.support.office import application
from tests.support.runs import Run

pytestmark = pytest.mark.only("hermes")
on_desktop_and_phone = pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (390, "dark")])
MARKED = (
    """() => [...CSS.highlights.get("evidence")].map((at) => at.startContainer.textContent.slice(at.startOffset))"""
)


@on_desktop_and_phone
def test_the_review_leads_with_the_findings_and_marks_their_evidence(rig, open_page, tmp_path, width, scheme):
    fill(rig.workspace, {"report.pdf": pdf_with("In 2025, 64 people came to our four concerts.")})
    fill(tmp_path, {"new.docx": application("164")})
    attendance = quoting(
        "The application gives 164 people, and the report 64", ("application.docx", "164"), ("report.pdf", "64 people")
    )
    first_look = found(attendance, SHORT_BY_ONE, {"title": "The tone is flat"}, not_checked=["How it prints."])
    rig.model.examiner_says(first_look, found(attendance))
    work = f"cp {tmp_path}/new.docx application.docx; {WRONG_SIZE}"
    run = examined(rig, work, Step(shell=RIGHT_SIZE), "Fixed.\n\nDISPUTED 1: The report counts only one concert.")

    page = open_page(rig.server, f"/agents/hermes/runs/{run.id}", width=width, color_scheme=scheme)

    expect(page.locator("#finding-1")).to_be_in_viewport()
    expect(page.locator("#open-findings")).to_contain_text("The report counts only one concert.")
    expect(page.locator("#not-checked")).to_contain_text("How it prints.")
    expect(page.get_by_text("The tone is flat")).to_be_hidden()
    expect(page.locator('[data-path="application.docx"]')).to_contain_text("164")
    assert page.evaluate(MARKED) == ["164"]
    assert_usable(page)
    button(page, "Keep its test as a check").click()
    expect(page.locator("#checks")).to_contain_text("This fault stays fixed: Decimal sizes are one byte short")
    page.get_by_label("Message to the agent").fill("Take all figures from the report.")
    rig.model.examiner_says(found())
    button(page, "Send back").click()
    button(page, "Tell later goals too").click()
    expect(toast(page)).to_contain_text("among the mission's facts")
    assert rig.server.missions()["mission"]["facts"] == "Take all figures from the report."


@on_desktop_and_phone
def test_consent_leads_with_labels_and_shows_commands_that_will_not_be_confined(rig, open_page, width, scheme):
    labelled = {"checks": [{"command": "test -f 1.txt", "label": "The list of seats is there"}]}
    mission = Piloted(rig, {1: []}, goal1=labelled)
    page = open_page(rig.server, "/agents/hermes/autopilot", width=width, color_scheme=scheme)
    commands = page.locator("[name='goals.0.checks']")

    expect(page.get_by_text("The list of seats is there")).to_be_visible()
    expect(commands).to_be_hidden()
    expect(page.locator("#examiner")).to_contain_text("Its cost and time count in the budgets")
    assert_usable(page)
    page.get_by_label("What it may do").select_option("all")
    expect(commands).to_be_visible()
    page.get_by_label("Folder", exact=True).fill(str(rig.workspace))
    button(page, "Start autopilot").click()

    run = mission.reaches(1, "review").read()
    assert run["examination"]["state"] == "done"
    assert run["checks"][0]["label"] == "The list of seats is there"


@on_desktop_and_phone
def test_the_board_runs_and_retires_checks_and_refreshes_older_work(rig, open_page, width, scheme):
    source = Run.reviewed(rig, "echo old > 1.txt")
    source.must("accept")
    Run.reviewed(rig, "cat 1.txt > 2.txt", goal=3, checks=["cmp 1.txt 2.txt"]).must("accept")
    source.must("undo")
    Run.reviewed(rig, "echo new > 1.txt").must("accept")
    page = open_page(rig.server, "/agents/hermes/mission", width=width, color_scheme=scheme)
    (rig.workspace / "2.txt").write_text("new\n")
    checks = page.locator("#accepted-checks")
    expect(checks).to_contain_text("1 of 1 failing")
    assert_usable(page)

    button(page, "Run them all now").click()
    expect(checks).to_contain_text("Passed")
    checks.get_by_text("cmp 1.txt 2.txt", exact=True).click()
    button(checks, "It no longer applies: retire it").click()
    expect(checks).to_have_count(0)
    button(page, "Refresh Finish step 3").click()
    expect(page.locator("#state-name")).to_have_text("Ready for review", timeout=60_000)
