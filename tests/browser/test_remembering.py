"""A form remembers only what was typed in it. The rest follows changes made elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, link, title, toast, visit, wait_for_refresh, wait_until_live
from tests.support.plans import make_goal, make_plan

pytestmark = pytest.mark.only("hermes")


def edit_elsewhere(server, change):
    plan = server.operator.get("/__hermes_missions/edit").json()
    change(plan)
    assert server.post("edit", plan).is_success


def edit_first_goal(server, **fields):
    edit_elsewhere(server, lambda plan: plan["mini_goals"][0].update(fields))


def named(page, name):
    return page.locator(f'[name="{name}"]')


def open_run_form(server, open_page):
    server.post("create", make_plan(mini_goals=[make_goal(full_prompt="/goal Old.", checks=["echo old"])]))
    page = open_page(server)
    page.get_by_role("link", name="Run", exact=True).click()
    expect(button(page, "Start the run")).to_be_visible()
    wait_until_live(page)
    # A script opens the folds, so that this does not depend on which fields the form folds away.
    page.evaluate("document.querySelectorAll('form details').forEach((fold) => (fold.open = true))")
    return page


@pytest.fixture(params=["stays open", "comes back"])
def meanwhile(request):
    """Makes a change elsewhere, either while the page is open or while its tab shows another page."""

    def make(page, change):
        if request.param == "stays open":
            change()
        else:
            visit(page, "/agents/hermes/archive")
            change()
            page.go_back()
            wait_until_live(page)
        wait_for_refresh(page)

    return make


def test_run_starts_with_the_goal_as_it_is_now(rig, open_page, meanwhile):
    page = open_run_form(rig.server, open_page)
    named(page, "workspace").fill(str(rig.workspace))

    meanwhile(page, lambda: edit_first_goal(rig.server, full_prompt="/goal New.", checks=["echo new"]))
    expect(named(page, "workspace")).to_have_value(str(rig.workspace))
    with page.expect_request("**/__hermes_runs") as request:
        button(page, "Start the run").click()

    sent = request.value.post_data_json
    assert ("New." in sent["prompt"], sent["checks"]) == (True, ["echo new"])
    expect(page.locator("#run-state")).to_be_visible()
    assert rig.server.missions()["mission"]["mini_goals"][0]["checks"] == ["echo new"]


def test_typed_field_stays_and_one_that_was_put_back_follows(server, open_page, meanwhile):
    page = open_run_form(server, open_page)
    prompt = named(page, "prompt").input_value()
    named(page, "prompt").fill("Second thoughts")
    named(page, "prompt").fill(prompt)
    named(page, "checks").fill("")

    meanwhile(page, lambda: edit_first_goal(server, full_prompt="/goal New.", checks=["echo new"]))

    assert "New." in named(page, "prompt").input_value()
    expect(named(page, "checks")).to_have_value("")


def test_caret_stays_while_the_rest_of_the_form_changes(server, open_page):
    page = open_run_form(server, open_page)
    named(page, "prompt").fill("Mine")
    page.keyboard.press("ArrowLeft")

    edit_first_goal(server, full_prompt="/goal New.", checks=["echo new"])
    expect(named(page, "checks")).to_have_value("echo new")
    page.keyboard.type("-")

    expect(named(page, "prompt")).to_have_value("Min-e")


def goal_titles(page):
    return named(page, "goal_title").evaluate_all("(fields) => fields.map((field) => field.value)")


@pytest.fixture
def editor(server, open_page):
    server.post("create", make_plan())
    return open_page(server, "/agents/hermes/mission/editor")


def test_editor_lays_what_was_typed_over_the_newer_mission(server, editor, meanwhile):
    def change(plan):
        first, second, _, _ = plan["mini_goals"]
        first["checks"] = ["echo new"]
        plan.update(title="Their title", setup="make", mini_goals=[second, first, make_goal(title="Theirs")])

    named(editor, "goal_title").nth(0).fill("Retitled")
    named(editor, "goal_title").nth(2).fill("Typed in, and removed elsewhere")
    button(editor, "Add a goal").click()
    editor.keyboard.type("Mine")

    meanwhile(editor, lambda: edit_elsewhere(server, change))

    titles = ["Finish step 2", "Typed in, and removed elsewhere", "Mine", "Retitled", "Theirs"]
    assert goal_titles(editor) == titles
    expect(named(editor, "setup")).to_be_visible()
    button(editor, "Save changes").click()
    expect(editor.locator("#conflict")).to_be_visible()
    button(editor, "Save changes").click()
    expect(title(editor)).to_have_text("Their title")
    saved = server.missions()["mission"]
    assert [goal["title"] for goal in saved["mini_goals"]] == titles
    assert (saved["setup"], saved["mini_goals"][3]["checks"]) == ("make", ["echo new"])


def test_editor_with_nothing_typed_follows_and_saves_without_a_conflict(server, editor, meanwhile):
    meanwhile(editor, lambda: edit_first_goal(server, title="Theirs"))

    expect(editor.locator("#restored")).to_be_hidden()
    named(editor, "title").fill("My title")
    button(editor, "Save changes").click()

    expect(title(editor)).to_have_text("My title")
    assert server.missions()["mission"]["mini_goals"][0]["title"] == "Theirs"


def test_starting_over_gives_the_mission_as_it_is_now(server, editor):
    button(editor, "Remove").last.click()
    edit_first_goal(server, title="Theirs")
    expect(named(editor, "goal_title").first).to_have_value("Theirs")

    button(editor, "Start over").click()
    assert goal_titles(editor) == ["Theirs", "Finish step 2", "Finish step 3", "Finish step 4"]
    button(toast(editor), "Undo").click()
    assert goal_titles(editor) == ["Theirs", "Finish step 2", "Finish step 3"]


def test_chat_draft_stays_while_its_folder_follows_the_mission(rig, open_page, meanwhile, tmp_path):
    def set_folder(folder):
        store = rig.server.stored()
        store["missions"][store["active"]]["workspace"] = str(folder)
        rig.server.write(store)

    goal_id = rig.server.post("create", make_plan()).json()["mission"]["mini_goals"][0]["id"]
    set_folder(rig.workspace)
    page = open_page(rig.server, f"/agents/hermes?goal={goal_id}")
    link(page, "Ask about this goal").click()
    expect(page.locator("#folder")).to_contain_text(str(rig.workspace))
    wait_until_live(page)
    page.locator("#prompt").fill("My question")

    meanwhile(page, lambda: set_folder(tmp_path))

    expect(page.locator("#folder-name")).to_have_text(str(tmp_path))
    expect(named(page, "workspace")).to_have_value(str(tmp_path))
    expect(page.locator("#prompt")).to_have_value("My question")


def test_what_is_typed_in_the_demo_stays_in_the_demo(server, open_page):
    page = open_page(server, "/agents/hermes?demo=1")
    page.get_by_text("Plan the next mission").click()
    page.locator("#wish-text").fill("Only trying it out")

    visit(page, "/agents/hermes")
    expect(page.locator("#wish-text")).to_have_value("")

    visit(page, "/agents/hermes?demo=1")
    expect(page.locator("#wish-text")).to_have_value("Only trying it out")
