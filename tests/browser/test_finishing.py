import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link
from tests.support.documents import fill
from tests.support.folders import names_in
from tests.support.model import Step
from tests.support.office import BUDGET, FLAT_BUDGET, application, deck, picture, reviewed_with, word, workbook
from tests.support.runs import Run

pytestmark = pytest.mark.only("hermes")
on_desktop_and_phone = pytest.mark.parametrize(("width", "scheme"), [(1440, "light"), (390, "dark")])

PAGE = """<!doctype html><html lang="en"><title>Counter</title>
<button onclick="this.textContent = Number(this.textContent) + STEP">0</button><script src="step.js"></script>
"""
SERVE = "python3 -m http.server $PORT --bind 127.0.0.1"


def review_page(open_page, run, **options):
    return open_page(run.rig.server, f"/agents/hermes/runs/{run.id}", **options)


def file_in(page, path):
    return page.locator(f'[data-path="{path}"]')


def comment(page, text):
    page.get_by_label("What should change?").fill(text)
    button(page, "Add comment").click()
    expect(page.locator("#comments")).to_contain_text(text)


@on_desktop_and_phone
def test_a_wrong_figure_and_flat_formulas_are_seen_and_put_right(rig, open_page, tmp_path, width, scheme):
    before = {"application.docx": application(), "budget.xlsx": workbook(Budget=BUDGET)}
    after = {"application.docx": application("164"), "budget.xlsx": workbook(Budget=FLAT_BUDGET)}
    run = reviewed_with(rig, before=before, after=after)
    fill(tmp_path, {"right.docx": application("64 "), "mine.xlsx": workbook(Budget=[*BUDGET, ["Checked"]])})
    page = review_page(open_page, run, width=width, color_scheme=scheme)
    expect(page.locator("#warnings")).to_contain_text("formulas became plain values")
    assert_usable(page)

    page.locator("#review").evaluate("(review) => review.scrollIntoView()")
    wrong_figure = file_in(page, "application.docx").locator("ins", has_text="164")
    expect(wrong_figure).to_be_in_viewport(ratio=1)
    expect(file_in(page, "budget.xlsx").locator("del", has_text="=B2*C2")).to_be_in_viewport(ratio=1)

    with page.expect_file_chooser() as choosing:
        button(file_in(page, "budget.xlsx"), "Upload yours").click()
    choosing.value.set_files(tmp_path / "mine.xlsx")
    expect(file_in(page, "budget.xlsx")).to_contain_text("Edited by you")
    expect(page.locator("#warnings")).not_to_contain_text("formulas")
    wrong_figure.click()
    comment(page, "It was 64")
    rig.model.says(Step(shell=f"cp {tmp_path}/right.docx application.docx"), "Done.")
    button(page, "Send back with 1 comment").click()
    expect(file_in(page, "application.docx")).to_contain_text("No change was found")
    told = rig.model.asked[-1].text
    assert "application.docx:\n> 2025 | 4 | 164\nIt was 64" in told
    assert "by hand:\n\nbudget.xlsx" in told
    page.locator("#accept").click()

    expect(button(page, "Undo")).to_be_visible()
    assert (rig.workspace / "budget.xlsx").read_bytes() == (tmp_path / "mine.xlsx").read_bytes()


@on_desktop_and_phone
def test_a_web_app_is_started_used_corrected_and_accepted_without_its_junk(rig, open_page, width, scheme):
    files = {"index.html": PAGE, "step.js": "const STEP = 2;\n", "debug.log": "junk\n"}
    run = reviewed_with(rig, before={}, after=files, checks=["grep -q STEP step.js"])
    page = review_page(open_page, run, width=width, color_scheme=scheme)

    page.get_by_label("A command to run").fill("wc -l step.js")
    button(page.locator("#try"), "Run").click()
    expect(page.get_by_label("Output of your command")).to_contain_text("1 step.js")
    page.get_by_label("The command that starts the app").fill(SERVE)
    button(page, "Start the app").click()
    address = link(page, "Open the app").get_attribute("href")
    # It is another site, to which the operator's own profile must be seen to send nothing of ours.
    with page.context.browser.new_context(storage_state=page.context.storage_state()) as profile:
        app = profile.new_page()
        app.goto(address)
        button(app, "0").click()
        expect(button(app, "2")).to_be_visible()
        assert profile.cookies(address) == []
        expect(page.get_by_label("The app's log")).to_contain_text("GET /step.js")

        link(page, "All changes").click()
        button(file_in(page, "step.js"), "Edit").click()
        page.get_by_label("The file's text").fill("const STEP = 1;\n")
        assert_usable(page)
        button(page, "Save").click()
        expect(file_in(page, "step.js")).to_contain_text("STEP = 1")
        expect(page.locator("#verified")).to_contain_text("The check passed")
        app.reload()
        button(app, "0").click()
        expect(button(app, "1")).to_be_visible()

    page.get_by_label("Accept debug.log").uncheck()
    expect(page.locator("#unticked")).to_contain_text("debug.log")
    assert_usable(page)
    page.locator("#accept").click()

    expect(link(page.locator("#put-aside"), "debug.log")).to_be_visible()
    assert (names_in(rig.workspace), (rig.workspace / "step.js").read_text()) == (
        ["index.html", "step.js"],
        "const STEP = 1;\n",
    )


def test_a_comment_goes_on_a_selected_sentence_a_cell_or_a_slide(rig, open_page):
    files = {
        "a.docx": word(
            "# Plan", "We sing. We also dance.", "- Monday", [["Who", "What"], ["Ada", "Alto"]], picture("teal")
        ),
        "b.xlsx": workbook(Budget=BUDGET),
        "c.pptx": deck(("Why", "We sing", "Smile"), ("When", "In May")),
    }
    run = reviewed_with(rig, before={}, after=files)
    page = review_page(open_page, run, width=390)
    assert_usable(page)

    page.get_by_text("We also dance.").evaluate(
        "({firstChild: text}) => getSelection().setBaseAndExtent(text, 9, text, 23)"
    )
    button(page, "Comment on this").click()
    comment(page, "We do not")
    page.locator('td[data-spot="B2"]').click()
    comment(page, "Too dear")
    button(page, "Comment on Slide 2").click()
    comment(page, "In June")

    assert [(one["path"], one["spot"], one["quote"]) for one in run.read()["comments"]] == [
        ("a.docx", "", "We also dance."),
        ("b.xlsx", "sheet Budget, cell B2", "150"),
        ("c.pptx", "Slide 2", ""),
    ]


def test_right_work_that_a_wrong_check_holds_up_is_accepted_anyway(rig, open_page):
    rig.model.says(Step(shell="echo right > a.txt"), "Done.")
    run = Run.start(rig, place="copy", checks=["grep -q wrong a.txt"])
    run.reaches("paused")
    page = review_page(open_page, run, width=390, color_scheme="dark")

    page.locator("#anyway").click()
    assert_usable(page)
    button(page.locator("#accept-unverified"), "Accept anyway").click()

    expect(page.locator("#verified")).to_contain_text("You accepted it with a failed check")


def test_a_save_in_the_copy_shows_by_itself_and_a_clash_is_settled_with_a_click(rig, open_page):
    run = reviewed_with(rig, before={"a.md": "first\n"}, after={"a.md": "agent\n", "b.md": "b\n"})
    page = review_page(open_page, run, width=390)

    fill(run.copy, {"b.md": "Saved elsewhere\n"})
    expect(file_in(page, "b.md")).to_contain_text("Saved elsewhere")
    fill(rig.workspace, {"a.md": "mine\n"})
    page.locator("#accept").click()
    expect(button(page, "Keep mine")).to_be_visible()
    assert_usable(page)
    button(page, "Keep mine").click()
    expect(page.locator("#clash")).to_have_count(0)
    page.locator("#accept").click()

    expect(button(page, "Undo")).to_be_visible()
    assert [(rig.workspace / name).read_text() for name in ("a.md", "b.md")] == ["mine\n", "Saved elsewhere\n"]


def test_accept_stays_in_sight_under_a_long_title_on_a_phone(rig, open_page):
    run = Run.reviewed(rig, "touch a.txt")
    rig.server.sql(f"UPDATE missions_run SET title = '{('Rewrite the whole application ' * 6)[:175]}'")

    expect(review_page(open_page, run, width=390).locator("#accept")).to_be_in_viewport(ratio=1)
