"""Whatever is moved, removed, added or ticked in the editor, what it shows is what it saves."""

from graphlib import CycleError, TopologicalSorter
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, toast, visit
from tests.support.plans import make_goal, make_plan

EDITOR = "/agents/hermes/mission/editor"
ROUNDS = 6
SHOWN = """() => {
    const goals = [...document.querySelectorAll("#editor-goals > fieldset")];
    const titles = goals.map((goal) => goal.querySelector("[name=goal_title]").value);
    const ticked = (goal) => [...goal.querySelectorAll("[data-comes-after] :checked")];
    return goals.map((goal, index) => [titles[index], ticked(goal).map((box) => box.nextSibling.textContent - 1)]);
}"""


def shown_in(page):
    """Each goal's title with the titles that it comes after. A blank goal hands its links on."""
    rows = page.evaluate(SHOWN)
    TopologicalSorter({index: after for index, (_, after) in enumerate(rows)}).prepare()

    def titles_at(places):
        return {title for at in places for title in ([rows[at][0]] if rows[at][0] else titles_at(rows[at][1]))}

    return [(title, titles_at(after)) for title, after in rows if title]


def links_in(mission):
    goals = mission["mini_goals"]
    titles = {goal["id"]: goal["title"] for goal in goals}
    return [
        (goal["title"], {titles[one] for one in goal.get("after", [*titles][:index][-1:])})
        for index, goal in enumerate(goals)
    ]


def random_plan(random):
    def after(number):
        return random.choice([{}, {}, {"after": random.sample(range(1, number), random.randrange(min(number, 3)))}])

    return make_plan(mini_goals=[make_goal(number, **after(number)) for number in range(1, random.randint(5, 7))])


def edit_at_random(page, random):
    goals, names = page.locator("#editor-goals > fieldset"), count(1)
    for _ in range(random.randint(2, 6)):
        goal = goals.nth(random.randrange(goals.count()))
        act = random.choice(["Move up", "Move down", "Move down", "Remove", "undo", "link", "link", "add", "blank"])
        if act in ("add", "blank") and goals.count() < 10:
            button(page, "Add a goal").dispatch_event("click")
            goals.last.get_by_label("Goal title").fill(f"New {next(names)}" if act == "add" else "")
            button(goals.last, "Move up").dispatch_event("click")
        elif act == "link":
            goal.get_by_role("checkbox").nth(random.randrange(goals.count() - 1)).evaluate("box => box.click()")
        elif act in ("Remove", "undo") and goals.count() > 3:
            button(goal, "Remove").dispatch_event("click")
            if act == "undo":
                button(toast(page), "Undo").dispatch_event("click")
        elif act.startswith("Move"):
            button(goal, act).dispatch_event("click")


def saves_what_it_shows(page, save):
    """Gives what was shown, or `None` for a circle, which must be refused."""
    try:
        shown = shown_in(page)
    except CycleError:
        shown = None
    button(page, save).click()
    if shown is None:
        expect(page.locator('#editor [aria-invalid="true"]').first).to_be_visible()
        page.evaluate("sessionStorage.clear()")
    return shown


@pytest.mark.parametrize("seed", range(3))
def test_a_mission_is_saved_as_it_is_shown(server, open_page, seed):
    random, page = Random(seed), open_page(server)
    for _ in range(ROUNDS):
        before = server.post("create", random_plan(random)).json()["mission"]
        visit(page, EDITOR)
        edit_at_random(page, random)

        if shown := saves_what_it_shows(page, "Save changes"):
            expect(page.locator("#mission-title")).to_be_visible()

        assert links_in(server.missions()["mission"]) == (shown or links_in(before))


def test_a_draft_is_saved_as_it_is_shown(server, open_page):
    random, page = Random(3), open_page(server)
    for _ in range(ROUNDS):
        before = server.post("preview", random_plan(random)).json()
        visit(page, f"{before['url']}/editor")
        edit_at_random(page, random)

        if shown := saves_what_it_shows(page, "Preview"):
            expect(page.locator("#preview")).to_be_visible()

        newest = server.operator.get("/__hermes_missions/drafts").json()["drafts"][0]
        assert links_in(newest["mission"]) == (shown or links_in(before["mission"]))
