"""The editor loses no word, doubles no goal, and leaves no link broken."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.helpers import assert_usable_on_phone_and_desktop, button, title
from tests.support.plans import make_goal, make_plan

EDITOR = "/agents/hermes/mission/editor"


def goal(page, number):
    return page.locator("#editor-goals > fieldset").nth(number - 1)


def save(page, server):
    button(page, "Save changes").click()
    expect(page.locator("#mission-title")).to_be_visible()
    return server.missions()["mission"]


def titles(mission):
    return [one["title"] for one in mission["mini_goals"]]


def test_order_date_deliverables_and_measure_go_from_the_form_to_the_mission(server, open_page):
    page = open_page(server, "/agents/hermes/editor", width=390, color_scheme="dark")
    page.locator("[name=title]").fill("Pottery")
    for number, name in ((1, "Flyer"), (2, "Studio"), (4, "Teach")):
        goal(page, number).get_by_label("Goal title").fill(name)
    goal(page, 2).get_by_label("Goal 1 Flyer").uncheck()
    goal(page, 4).get_by_label("Goal 1 Flyer").check()
    goal(page, 4).get_by_label("Not before").fill("2031-03-01")
    goal(page, 4).get_by_label("Due").fill("2031-03-03")
    goal(page, 1).get_by_text("Deliverables and checks").click()
    goal(page, 1).locator("[name=goal_deliverables]").fill("flyer.md\n/etc/passwd")
    goal(page, 1).get_by_label("Needs you at hand").select_option("yes")
    page.get_by_text("Measure, facts and set-up command").click()
    page.get_by_label("What you count").fill("seats")
    page.get_by_label("Target").fill("12")

    button(page, "Preview").click()
    expect(goal(page, 1)).to_contain_text("Give a path inside the folder")
    assert_usable_on_phone_and_desktop(page)
    goal(page, 1).locator("[name=goal_deliverables]").fill("flyer.md")
    button(page, "Preview").click()
    button(page, "Set active mission").click()

    expect(page.locator("#mission-title")).to_be_visible()
    mission = server.missions()["mission"]
    flyer, studio, teach = mission["mini_goals"]
    assert {"deliverables": ["flyer.md"], "attended": True}.items() <= flyer.items()
    assert studio["after"] == []
    assert teach["after"] == [flyer["id"], studio["id"]]
    assert teach["not_before"] == "2031-03-01"
    assert teach["due"] == "2031-03-03"
    assert mission["measure"] == {"label": "seats", "target": 12, "current": 0}


def test_untouched_title_keeps_its_words_and_a_double_click_removes_one_goal(server, open_page):
    goals = [make_goal(1), make_goal(2), make_goal(3), make_goal(4, after=[2])]
    server.post("create", make_plan(title="A riverside\nbird guide", mini_goals=goals))
    page = open_page(server, EDITOR)

    button(goal(page, 2), "Remove").dblclick()
    button(page, "Add a goal").click()
    mission = save(page, server)

    assert mission["title"].split() == ["A", "riverside", "bird", "guide"]
    assert titles(mission) == ["Finish step 1", "Finish step 3", "Finish step 4"]
    assert mission["mini_goals"][2]["after"] == [mission["mini_goals"][0]["id"]]


def test_save_whose_answer_was_lost_adds_its_goal_once(server, open_page):
    server.post("create", make_plan(goals=1))
    page = open_page(server, EDITOR)
    button(page, "Add a goal").click()
    goal(page, 2).get_by_label("Goal title").fill("New")

    def lose_the_answer(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route(f"**{EDITOR}", lose_the_answer)
    button(page, "Save changes").click()
    expect(page.locator("#toast")).to_contain_text("not answering")
    page.unroute(f"**{EDITOR}")

    assert titles(save(page, server)) == ["Finish step 1", "New"]


def test_order_merges_like_any_field(server, open_page):
    server.post("create", make_plan(goals=2))
    adding, moving, moving_back = (open_page(server, EDITOR) for _ in range(3))
    button(adding, "Add a goal").click()
    goal(adding, 3).get_by_label("Goal title").fill("New")
    button(goal(moving, 2), "Move up").click()
    save(moving, server)

    button(adding, "Save changes").click()
    expect(adding.locator("#conflict dt")).to_have_text(["New goal"])
    order = titles(save(adding, server))
    assert order.index("Finish step 2") < order.index("Finish step 1")

    expect(moving_back.locator("#editor-goals > fieldset")).to_have_count(3)
    button(goal(moving_back, 1), "Move down").click()
    version = server.operator.get("/__hermes_missions/edit").json()["version"]
    server.post("edit", {"version": version, "title": "Renamed"})
    button(moving_back, "Save changes").click()
    expect(moving_back.locator("#conflict dt")).to_have_text(["Order"])
    save(moving_back, server)
    expect(title(moving_back)).to_have_text("Renamed")


def test_goal_that_was_moved_keeps_the_link_that_it_shows_when_its_old_neighbour_goes(server, open_page):
    server.post("create", make_plan(mini_goals=[make_goal(1), make_goal(2, after=[]), make_goal(3), make_goal(4)]))
    page = open_page(server, EDITOR)

    button(goal(page, 3), "Move down").click()
    button(goal(page, 2), "Remove").click()
    expect(goal(page, 3).get_by_label("Goal 2 Finish step 4")).to_be_checked()
    mission = save(page, server)

    assert titles(mission) == ["Finish step 1", "Finish step 4", "Finish step 3"]
    assert [one["ready"] for one in mission["mini_goals"]] == [True, True, False]


def test_a_ticked_circle_is_refused_and_a_move_makes_none(server, open_page):
    server.post("create", make_plan(mini_goals=[make_goal(1), make_goal(2), make_goal(3, after=[2])]))
    page = open_page(server, EDITOR)

    goal(page, 1).get_by_label("Goal 2 Finish step 2").check()
    button(page, "Save changes").click()
    expect(goal(page, 1)).to_contain_text("Goals 1 and 2 would wait for each other.")

    goal(page, 1).get_by_label("Goal 2 Finish step 2").uncheck()
    button(goal(page, 3), "Move up").click()
    expect(goal(page, 3).get_by_label("Goal 1 Finish step 1")).to_be_checked()
    first, _, moved = save(page, server)["mini_goals"]
    assert moved["after"] == [first["id"]]


def test_half_a_date_is_refused_and_an_early_deadline_gets_advice(server, open_page):
    due = timezone.localdate() + timedelta(days=10)
    server.post("create", make_plan(mini_goals=[make_goal(1), make_goal(2, due=str(due))]))
    page = open_page(server, EDITOR)
    expect(page.locator("#late-goals")).to_be_hidden()

    page.get_by_label("Deadline", exact=True).fill(str(due - timedelta(days=3)))
    expect(page.locator("#late-goals")).to_have_text("Goal 2 has a date after this deadline.")

    goal(page, 2).get_by_label("Due").press("Backspace")
    button(page, "Save changes").click()
    expect(page.locator("#toast")).to_contain_text("A date is not complete")
    expect(goal(page, 2).get_by_label("Due")).to_be_focused()
    assert server.missions()["mission"]["mini_goals"][1]["due"] == str(due)


def test_remove_says_what_goes_with_the_goal(server, open_page):
    first = server.post("create", make_plan()).json()["mission"]["mini_goals"][0]["id"]
    server.post("tick", {"goalId": first})
    server.post("notes", {"goalId": first, "notes": "The key is under the mat"})
    page = open_page(server, EDITOR)

    button(goal(page, 1), "Remove").click()

    expect(page.locator("#toast")).to_contain_text("Removed goal 1. It is done and has notes.")


def test_goal_that_another_tab_renames_in_a_draft_is_there_once(server, open_page):
    goals = [{"title": name, "actor": "human"} for name in ("Flyer", "Studio")]
    editor = server.post("preview", make_plan(mini_goals=goals)).json()["url"] + "/editor"
    renaming, typing = open_page(server, editor), open_page(server, editor)
    goal(typing, 1).get_by_label("Estimate").fill("2 hours")

    goal(renaming, 1).get_by_label("Goal title").fill("Print the posters")
    button(renaming, "Preview").click()

    expect(goal(typing, 1).get_by_label("Goal title")).to_have_value("Print the posters")
    expect(goal(typing, 1).get_by_label("Estimate")).to_have_value("2 hours")
    expect(typing.locator("#editor-goals > fieldset")).to_have_count(2)
