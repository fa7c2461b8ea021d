import json

from playwright.sync_api import expect

from tests.browser.helpers import assert_usable, button, link, title, wait_until_live
from tests.support.plans import make_goal, make_plan


def goal(page, number):
    return page.get_by_role("group", name=f"Goal {number}", exact=True)


def goal_titles(page):
    return page.get_by_label("Goal title").evaluate_all("fields => fields.map((field) => field.value)")


def drafts(server):
    return server.operator.get("/__hermes_missions/drafts").json()["drafts"]


def test_paste_names_each_problem_keeps_the_text_and_then_previews(server, open_page):
    page = open_page(server)
    page.get_by_text("Other ways to bring a plan").click()
    button(page, "Paste a plan").click()
    box = page.get_by_label("The agent's reply")
    bad = json.dumps(make_plan(mini_goals=[make_goal(1), make_goal(2, actor="robot")]))

    box.fill(bad)
    button(page, "Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Goal 2, actor:")
    expect(box).to_have_value(bad)
    assert_usable(page)
    box.fill(f"Here you are:\n```json\n{json.dumps(make_plan())}\n```\nGood luck!")
    button(page, "Preview").dblclick()

    expect(title(page)).to_contain_text("canal wildlife")
    expect(page.get_by_text("2 for Hermes, 2 for you")).to_be_visible()
    expect(page.locator("#advice-on-counts")).to_contain_text("Goal 1: The prompt has 4 words")
    assert server.activity() == [("preview", "page")]


def test_editor_adds_removes_and_reorders_within_one_to_ten(server, open_page):
    page = open_page(server, "/agents/hermes/editor")
    for number, name in enumerate("ABCD", start=1):
        goal(page, number).get_by_label("Goal title").fill(name)

    button(goal(page, 3), "Move up").click()
    expect(button(goal(page, 2), "Move up")).to_be_focused()
    button(goal(page, 1), "Remove").click()
    assert goal_titles(page) == ["C", "B", "D"]
    button(page, "Undo").click()
    assert goal_titles(page) == ["A", "C", "B", "D"]
    for _ in range(6):
        button(page, "Add a goal").click()
    expect(button(page, "Add a goal")).to_be_disabled()
    for _ in range(9):
        button(goal(page, 2), "Remove").click()

    expect(button(page, "Remove")).to_be_disabled()
    assert goal_titles(page) == ["A"]


def test_editor_puts_errors_beside_fields_and_loses_nothing(server, open_page):
    page = open_page(server, "/agents/hermes/editor", width=390)
    page.locator("[name=title]").fill("My plan")
    for number in (1, 2, 4):
        goal(page, number).get_by_label("Goal title").fill(f"Step {number}")
    goal(page, 3).get_by_label("Full prompt").fill("Line one\nLine two")
    goal(page, 3).get_by_label("Actor").select_option("You")

    button(page, "Preview").click()
    missing = goal(page, 3).get_by_label("Goal title")
    expect(missing).to_have_accessible_description("Fill this in.")
    expect(missing).to_be_focused()
    assert_usable(page)
    page.reload()
    wait_until_live(page)
    missing.fill("Step 3")
    server.post("create", make_plan())
    button(page, "Preview").click()

    expect(title(page)).to_have_text("My plan")
    third = drafts(server)[0]["mission"]["mini_goals"][2]
    assert (third["title"], third["actor"], third["full_prompt"]) == ("Step 3", "human", "Line one\nLine two")


def test_editing_a_draft_replaces_it_and_keeps_what_was_not_touched(server, open_page):
    checks = ["make test", "if true; then\n\techo ok\nfi"]
    plan = make_plan(mini_goals=[make_goal(checks=checks, done_when="Two\nlines"), make_goal(2)])
    first = server.post("preview", plan).json()
    page = open_page(server, f"/agents/hermes/drafts/{first['draft_id']}")

    link(page, "Edit").click()
    page.locator("[name=title]").fill("Renamed")
    button(page, "Preview").click()
    expect(title(page)).to_have_text("Renamed")

    (draft,) = drafts(server)
    for before, after in zip(first["mission"]["mini_goals"], draft["mission"]["mini_goals"], strict=True):
        assert {**before, "id": ""} == {**after, "id": ""}


def test_editor_keeps_its_text_when_the_draft_is_discarded_elsewhere(server, open_page):
    draft_id = server.post("preview", make_plan()).json()["draft_id"]
    page = open_page(server, f"/agents/hermes/drafts/{draft_id}/editor")
    page.locator("[name=title]").fill("Still here")

    with page.expect_response(lambda response: response.status == 404):
        server.post("discard", {"draft_id": draft_id})
    button(page, "Preview").click()

    expect(title(page)).to_have_text("Still here")


def test_discard_drops_the_draft_and_a_double_click_commits_once(server, open_page):
    _, dropped = (server.post("preview", make_plan(title=name)).json()["draft_id"] for name in ("Kept", "Dropped"))
    page = open_page(server, f"/agents/hermes/drafts/{dropped}")

    button(page, "Discard").click()
    button(page, "Discard draft").click()
    expect(page.locator(".draft-title")).to_have_text(["Kept"])
    link(page, "Preview Kept").click()
    button(page, "Set active mission").dblclick()

    expect(page.get_by_text("Active mission", exact=True)).to_be_visible()
    assert [action for action, _ in server.activity()] == ["preview", "preview", "discard", "commit"]


def test_first_click_counts_while_the_scripts_are_slow_to_arrive(server, open_page):
    server.post("preview", make_plan(title="Eager"))
    page = open_page(server)
    page.route("**/actions*.js*", lambda route: (page.wait_for_timeout(1000), route.continue_()), times=1)

    link(page, "Preview Eager").click()
    button(page, "Set active mission").click()

    expect(page.get_by_text("Active mission", exact=True)).to_be_visible()
