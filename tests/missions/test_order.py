"""Order, dates and the other fields of a goal, from a plan to the file and back."""

import json

import pytest

from tests.support.plans import make_goal, make_plan


def create(app, *goals, **fields):
    goals = [make_goal(number, **goal) for number, goal in enumerate(goals, start=1)]
    response = app.post("create", make_plan(mini_goals=goals, **fields))
    assert response.status_code == 201, response.text
    return response.json()["mission"]


def ready(mission):
    return [goal["num"] for goal in mission["mini_goals"] if goal["ready"]]


def links(mission):
    steps = {goal["id"]: int(goal["title"][-1]) for goal in mission["mini_goals"]}
    return {steps[g["id"]]: g.get("after") and [steps[one] for one in g["after"]] for g in mission["mini_goals"]}


def edit_goals(app, *places):
    editable = app.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"] = [editable["mini_goals"][place - 1] for place in places]
    response = app.post("edit", editable)
    assert response.status_code == 200, response.text
    return response.json()["mission"]


def test_goal_is_ready_once_all_that_it_comes_after_is_done(app):
    mission = create(app, {}, {}, {"after": []}, {"after": [1, 3]})
    first, _, third, _ = (goal["id"] for goal in mission["mini_goals"])
    assert ready(mission) == [1, 3]

    assert ready(app.post("tick", {"goalId": first}).json()["mission"]) == [2, 3]
    assert ready(app.post("tick", {"goalId": third}).json()["mission"]) == [2, 4]


def test_file_holds_ids_and_no_readiness(app):
    mission = create(app, {}, {"after": [1], "due": "3 March 2031"})

    first, second = app.stored()["missions"][mission["id"]]["mini_goals"]

    assert second["after"] == [first["id"]]
    assert second["due"] == "2031-03-03"
    assert not {"after", "ready", "due", "attended", "deliverables"} & first.keys()


def test_order_never_refuses_a_tick(app):
    last = create(app, {}, {})["mini_goals"][1]

    assert app.post("tick", {"goalId": last["id"]}).json()["mission"]["mini_goals"][1]["status"] == "done"


@pytest.mark.parametrize(
    ("goal", "field"),
    [
        ({"after": [2]}, "after"),
        ({"after": [1]}, "after"),
        ({"after": [7]}, "after"),
        ({"after": "soon"}, "after"),
        ({"due": "03/04/2031"}, "due"),
        ({"not_before": "next week"}, "not_before"),
        ({"attended": "yes"}, "attended"),
        ({"deliverables": ["a"] * 21}, "deliverables"),
        *(
            ({"deliverables": [path]}, "deliverables.0")
            for path in ("/etc/a", "../a", "a/../../b", "~/a", "C:\\a", ".")
        ),
    ],
)
def test_bad_field_is_named_and_nothing_is_stored(app, goal, field):
    response = app.post("create", make_plan(mini_goals=[make_goal(1, **goal), make_goal(2)]))

    assert response.status_code == 400
    assert list(response.json()["fields"]) == [f"mini_goals.0.{field}"]
    assert not app.file.exists()


def test_removing_a_goal_hands_its_links_on(app):
    create(app, {}, {"after": []}, {"after": [1, 2]}, {"after": [3]})

    assert links(edit_goals(app, 1, 2, 4)) == {1: None, 2: [], 4: [1, 2]}


def test_goal_that_just_followed_a_removed_one_takes_its_links_over(app):
    create(app, {}, {"after": []}, {})

    assert links(edit_goals(app, 1, 3)) == {1: None, 3: []}


@pytest.mark.parametrize("due", ["1001-03-03", "9000-01-01"])
def test_due_date_in_an_implausible_year_is_told_which_years_count(app, due):
    response = app.post("create", make_plan(mini_goals=[make_goal(due=due)]))

    assert response.json()["fields"] == {"mini_goals.0.due": "Give a date as YYYY-MM-DD, in a year from 1970 to 8999."}


def test_editor_keeps_a_saved_goal_that_has_no_text(app):
    app.write(
        {
            "active": "m",
            "missions": {"m": {"title": "A", "mini_goals": [{"id": "g", "notes": "Mine"}, {"id": "h", "title": "B"}]}},
        }
    )
    version = app.operator.get("/__hermes_missions/edit").json()["version"]
    form = {
        "version": version,
        "title": "New",
        "goal_id": ["g", "h"],
        "goal_title": ["", "B"],
        "goal_actor": ["hermes"] * 2,
    }

    app.operator.post("/agents/hermes/mission/editor", data=form).raise_for_status()

    assert app.missions()["mission"]["mini_goals"][0]["notes"] == "Mine"


def test_moving_a_goal_behind_one_that_waits_for_it_makes_no_circle(app):
    create(app, {}, {"after": [1]})

    mission = edit_goals(app, 2, 1)

    assert links(mission) == {2: [1], 1: []}
    assert app.missions()["warnings"] == []


def test_json_export_pastes_back_with_all_its_fields(app):
    goal = {
        "after": [],
        "not_before": "2031-03-01",
        "due": "2031-03-03",
        "deliverables": ["flyer.md"],
        "attended": True,
    }
    measure = {"label": "seats", "target": 12, "current": 4}
    first = create(app, {}, {}, goal, {"after": [1, 3]}, measure=measure, facts="Twelve wheels")

    exported = app.operator.get("/__hermes_missions/export", params={"format": "json"}).json()
    second = app.post("create", exported).json()["mission"]

    assert exported["mini_goals"][3]["after"] == [1, 3]
    assert links(second) == links(first)
    assert goal.items() <= second["mini_goals"][2].items()
    assert second["measure"] == measure
    assert second["facts"] == "Twelve wheels"


@pytest.mark.parametrize(
    ("field", "value"),
    [("after", {"a": 1}), ("after", ["gone"]), ("due", "soon"), ("not_before", "soon"), ("deliverables", ["/etc"])],
)
def test_unreadable_value_warns_and_stays_in_the_file(app, field, value):
    mission, stored = create(app, {}, {}), app.stored()
    stored["missions"][mission["id"]]["mini_goals"][1][field] = value
    app.write(stored)

    app.post("tick", {"goalId": mission["mini_goals"][1]["id"]}).raise_for_status()

    assert len(app.missions()["warnings"]) == 1
    assert app.stored()["missions"][mission["id"]]["mini_goals"][1][field] == value


def test_circle_in_the_file_warns_and_leaves_a_goal_ready(app):
    mission, stored = create(app, {}, {}), app.stored()
    stored["missions"][mission["id"]]["mini_goals"][0]["after"] = [mission["mini_goals"][1]["id"]]
    app.write(stored)

    answer = app.missions()

    assert "circle" in answer["warnings"][0]
    assert ready(answer["mission"]) == [1]


def test_late_mailing_puts_the_mission_behind_however_much_else_is_done(app):
    mission = create(app, {}, {"title": "Send the mailing", "due": "2020-01-01"}, {"after": []}, {}, {})
    for number in (0, 2, 4):
        app.post("tick", {"goalId": mission["mini_goals"][number]["id"]})

    pace = app.operator.get("/agents/hermes").text.partition('id="pace"')[2].partition("</p>")[0]

    assert "days behind" in pace
    assert "Send the mailing" in pace


def test_measure_is_set_and_its_other_keys_stay(app):
    mission, stored = create(app, {}, measure={"label": "seats", "target": 12}), app.stored()
    stored["missions"][mission["id"]]["measure"]["unit"] = "seat"
    app.write(stored)

    assert app.post("measure", {"current": 4}).json()["mission"]["measure"]["current"] == 4
    assert app.stored()["missions"][mission["id"]]["measure"]["unit"] == "seat"


@pytest.mark.parametrize("current", [-1, "many", True, None, 1e400])
def test_bad_count_is_refused(app, current):
    create(app, {}, measure={"label": "seats", "target": 12})

    response = app.operator.post("/__hermes_missions/measure", content=json.dumps({"current": current}))

    assert list(response.json()["fields"]) == ["current"]


def test_mission_without_a_measure_takes_no_count(app):
    create(app, {})

    assert app.post("measure", {"current": 1}).json()["code"] == "wrong_state"


def test_review_advises_on_deliverables_and_checks(app):
    weak, strong = {"checks": ["test -s a.md"]}, {"deliverables": ["a.md"], "checks": ["grep -q Saturday a.md"]}

    def advice(goal):
        plan = make_plan(
            mini_goals=[
                make_goal(n, **(goal if n < 6 and n != 2 else {})) | {"actor": "human" if n in (2, 6) else "agent"}
                for n in range(1, 7)
            ]
        )
        return {one["code"] for one in app.post("preview", plan).json()["warnings"]}

    assert advice(weak) - advice(strong) == {"existence_check", "missing_checks", "missing_deliverables"}
    assert "actor_split" not in advice(strong)


def test_edit_whose_new_link_makes_a_circle_is_refused(app):
    second = create(app, {}, {})["mini_goals"][1]
    editable = app.operator.get("/__hermes_missions/edit").json()
    editable["mini_goals"][0]["after"] = [second["id"]]

    assert "would wait for each other" in app.post("edit", editable).json()["fields"]["mini_goals.0.after"]


@pytest.mark.parametrize(("typed", "count"), [("1,250", 1250), ("1 250.5", 1250.5), ("12,000,000", 12_000_000)])
def test_count_may_have_its_thousands_set_apart(app, typed, count):
    create(app, {}, measure={"label": "seats", "target": "2,000"})

    measure = app.post("measure", {"current": typed}).json()["mission"]["measure"]

    assert measure == {"label": "seats", "target": 2000, "current": count}


@pytest.mark.parametrize("typed", ["1,25", "0,250", "1.250,5", "1,2500"])
def test_count_whose_comma_may_be_a_decimal_point_is_refused(app, typed):
    create(app, {}, measure={"label": "seats", "target": 12})

    assert app.post("measure", {"current": typed}).json()["fields"] == {
        "current": "Write the number like 1,250 or 12.5."
    }
