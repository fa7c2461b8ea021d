"""From one click to run, through the review, to Accept and Undo."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link, toast, visit, wait_until_live
from tests.support.documents import fill
from tests.support.folders import TEN_LINES, commit_all, contents, shell
from tests.support.model import Step
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run

SCREENS = pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (390, "dark")])


def state(page):
    return page.locator("#state-name[role=status]")


def start_in(folder, rig, open_page, width, scheme, **goal):
    rig.server.post("create", make_plan(mini_goals=[make_goal(**goal)]))
    page = open_page(rig.server, f"/agents/{rig.agent}", width=width, color_scheme=scheme)
    page.get_by_role("link", name="Run", exact=True).click()
    wait_until_live(page)
    page.get_by_label("Folder", exact=True).fill(str(folder))
    page.get_by_label("What it may do").select_option("all")
    button(page, "Start the run").click()
    expect(state(page)).to_have_text("Ready for review", timeout=120_000)
    return page


def comment_and_send_back(page, text):
    page.locator("#comment").get_by_label("What should change?").fill(text)
    assert_usable(page)
    button(page, "Add comment").click()
    button(page, "Send back with 1 comment").click()
    link(page, "Since your last review").click(timeout=120_000)


def accept(page):
    assert_usable(page)
    button(page, "Accept").click()
    expect(state(page)).to_have_text("Accepted")


def undo(page):
    page.locator("#undo").click()
    expect(page.locator("#undo-run")).to_contain_text("files only")
    button(page, "Undo the run").click()
    expect(state(page)).to_have_text("Undone")
    assert_usable(page)


@pytest.mark.real_too
@SCREENS
@pytest.mark.only("claude-code")
def test_code_goal_in_a_repository_with_uncommitted_work(rig, open_page, workspace, width, scheme):
    fill(workspace, {"prices.py": "SEAT = 0\n" + "# A note\n" * 8})
    commit_all(workspace)
    shell("echo 'MINE = 1' >> prices.py; echo draft > draft.txt", workspace)
    before = contents(workspace)
    edits = (Step(shell=f"sed -i 's/^SEAT.*/SEAT = {price}/' prices.py") for price in (40, 45))
    rig.model.says(next(edits), "Priced.", next(edits), "Corrected.")
    page = start_in(workspace, rig, open_page, width, scheme, checks=["grep -q 'SEAT = 4' prices.py"])

    expect(page.locator("#checks")).to_contain_text("Failed before, passes now.")
    expect(page.locator("#warnings")).to_contain_text("had not committed")
    expect(page.locator(".accept-form")).to_contain_text("Commit your own work in them first")
    page.locator(".diff-row.added .new").click()
    comment_and_send_back(page, "Make it 45")
    expect(page.locator(".diff-row del")).to_have_text("SEAT = 40")
    assert "prices.py, line 1:\n> SEAT = 40\nMake it 45" in rig.model.asked[-1].text
    assert contents(workspace) == before

    shell("echo later >> draft.txt", workspace)
    before = contents(workspace)
    accept(page)
    assert shell("grep = prices.py", workspace) == "SEAT = 45\nMINE = 1\n"
    undo(page)
    assert contents(workspace) == before


@pytest.mark.real_too
@SCREENS
@pytest.mark.only("hermes")
def test_flyer_in_a_plain_folder(rig, open_page, workspace, width, scheme):
    drafts = (Step(shell=f"printf '# Pottery\\n\\nOn **{day}**' > flyer.md") for day in ("Friday", "Saturday"))
    rig.model.says(next(drafts), "Written.", next(drafts), "Corrected.")
    page = start_in(workspace, rig, open_page, width, scheme)

    expect(page.locator("#review strong")).to_have_text("Friday")
    button(page.locator("#review"), "Comment").click()
    comment_and_send_back(page, "It is on Saturday")
    link(page, "What was made").click()
    expect(page.locator("#review strong")).to_have_text("Saturday")
    with page.expect_download() as download:
        link(page.locator("#review"), "Download").click()
    assert download.value.suggested_filename == "flyer.md"

    accept(page)
    assert (workspace / "flyer.md").read_bytes() == download.value.path().read_bytes()
    undo(page)
    assert contents(workspace) == {}


@pytest.mark.only("claude-code")
def test_goal_ticked_by_hand_still_leads_to_its_review_where_a_comment_keeps_the_place(rig, open_page):
    run = Run.reviewed(rig, "echo Saturday > flyer.md")
    rig.server.post("tick", {"goalId": run.read()["goalId"]})
    page = open_page(rig.server, f"/agents/{rig.agent}", width=390)
    expect(page.locator(f"#outlived-{run.id}")).to_contain_text("is marked done, but its run is still open")
    link(page.locator(f"#outlived-{run.id}"), "Review the result").click()
    wait_until_live(page)

    button(page.locator("#review"), "Comment").press("Enter")
    page.locator("#comment").get_by_label("What should change?").fill("Sunday")
    button(page, "Add comment").press("Enter")

    expect(page.locator("#comments")).to_contain_text("Sunday")
    expect(button(page.locator("#review"), "Comment")).to_be_focused()


@pytest.mark.only("claude-code")
def test_one_click_runs_in_a_proposed_folder_and_another_tries_again(rig, open_page):
    rig.server.post("create", make_plan(title="Pottery day", mini_goals=[make_goal()]))
    page = open_page(rig.server, f"/agents/{rig.agent}", width=390)
    page.get_by_role("link", name="Run", exact=True).click()
    expect(page.get_by_label("Folder", exact=True)).to_have_value("~/Missions/pottery-day")
    wait_until_live(page)
    button(page, "Start the run").click()

    page.locator("#reject").click()
    page.get_by_label("What was wrong?").fill("It made nothing")
    assert_usable(page)
    button(page.locator("#reject-run"), "Reject").click()
    button(page, "Try again").click()

    expect(state(page)).to_have_text("Ready for review")
    assert "It made nothing" in rig.model.asked[-1].text
    assert (rig.server.home / "Missions/pottery-day").is_dir()


@pytest.mark.only("claude-code")
def test_clash_is_resolved_in_one_click_and_a_changed_goal_asks_first(rig, open_page, workspace):
    fill(workspace, {"notes.txt": TEN_LINES})
    run = Run.reviewed(rig, "sed -i '1s/.*/agent/' notes.txt")
    shell("sed -i '1s/.*/mine/' notes.txt", workspace)
    rig.model.says(Step(shell="sed -i '/^[<=>]/d' notes.txt"), "Kept both.")
    page = open_page(rig.server, f"/agents/{rig.agent}/runs/{run.id}")

    button(page, "Accept").click()
    expect(page.locator("#clash")).to_contain_text("notes.txt")
    button(page, "resolve the clash").click()
    expect(page.locator("#summary")).to_contain_text("Kept both.")
    stored = rig.server.stored()
    stored["missions"][stored["active"]]["mini_goals"][0]["title"] = "Rewritten"
    rig.server.write(stored)
    expect(page.locator("#warnings")).to_contain_text("rewritten")
    page.locator("#accept").click()
    button(page, "Accept anyway").click()

    expect(state(page)).to_have_text("Accepted")
    assert (workspace / "notes.txt").read_text().startswith("mine\nagent\n")


@pytest.mark.only("claude-code")
def test_large_file_loads_when_opened_and_overview_frees_space(rig, open_page):
    run = Run.reviewed(rig, "seq 1500 > numbers.dat")
    page = open_page(rig.server, f"/agents/{rig.agent}/runs/{run.id}")

    page.locator(".review-file > summary").click()
    expect(page.locator(".diff-row")).to_have_count(1000)
    page.get_by_text("Show more lines").click()
    expect(page.locator(".diff-row").last).to_have_text("1500 1500")

    visit(page, f"/agents/{rig.agent}/overview")
    expect(page.locator("#space dd").first).to_contain_text("KB")
    button(page, "Free up space").click()
    expect(toast(page)).to_contain_text("Freed")
    assert_usable(page)


@pytest.mark.only("claude-code")
def test_accept_asks_about_typed_words_and_a_cancelled_comment_is_gone(rig, open_page):
    run = Run.reviewed(rig, "seq 3 > count.py")
    page = open_page(rig.server, f"/agents/{rig.agent}/runs/{run.id}")
    comment = page.locator("#comment").get_by_label("What should change?")
    page.locator(".gutter.new").first.click()
    comment.fill("Never mind")
    button(page, "Cancel").click()
    page.locator(".gutter.new").last.click()
    expect(comment).to_have_value("")
    button(page, "Cancel").click()

    page.get_by_label("Message to the agent").fill("Count to four")
    page.locator("#accept").click()

    expect(page.locator("#typed-not-sent")).to_be_visible()
    assert run.read()["state"] == "review"
    button(page, "Accept anyway").click()
    expect(page.locator("#ticked")).to_be_visible()


@pytest.mark.only("claude-code")
def test_next_review_shows_that_the_last_accept_failed_its_checks(rig, open_page):
    first = Run.reviewed(rig, "touch one", checks=["! test -e obstacle"])
    Run.reviewed(rig, "touch two", goal=3)
    (rig.workspace / "obstacle").touch()
    page = open_page(rig.server, f"/agents/{rig.agent}/runs/{first.id}")

    button(page, "Accept and next").click()

    expect(page.locator("#just-accepted")).to_contain_text("is not in your folder")
    expect(page.locator("#just-accepted")).to_contain_text("A check failed")
    expect(page.locator("h1")).to_have_text("Finish step 3")
