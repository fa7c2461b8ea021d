import json

import pytest

from core.errors import InvalidPayload
from missions.plans.extraction import plan_extract
from missions.plans.validation import plan_validate
from tests.support.plans import make_goal, make_plan

PLAN = make_plan(title='Braces } and ``` and "quotes"')
JSON = json.dumps(PLAN, indent=2)


@pytest.mark.parametrize(
    "text",
    [
        JSON,
        "\ufeff" + JSON.replace("\n", "\r\n"),
        f"Here is {{your}} plan:\n```json\n{JSON}\n```\nIt's ready {{",
        f'Settings were {{"tone": "calm"}}.\n{JSON}',
        f'{{"ok": true, "mission": {JSON}}}',
        f"{JSON}\nOnce more: {JSON}",
        f'{{"plan": {JSON}}}',
        f"<think>Perhaps {JSON[:400]}</think>\n{JSON}",
        JSON.replace("21,", "21, // three weeks").replace("}\n  ]", "},\n  ],"),
    ],
    ids=range(9),
)
def test_plan_is_found(text):
    assert plan_extract(text) == PLAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just prose.", "No plan was found"),
        (JSON[:400], "cut off"),
        (JSON.replace('"title"', "“title”", 1), "straight double quotes"),
        (JSON.replace("21,", "21"), "line 5"),
        (JSON + json.dumps(make_plan()), "2 plans"),
        ('{"a":' * 50_000, "nested too deeply"),
        ('{"a" ' * 200_000, "not valid"),
    ],
    ids=range(7),
)
def test_text_without_one_whole_plan_names_the_cause(text, cause):
    with pytest.raises(InvalidPayload, match=cause):
        plan_extract(text)


def test_a_cut_off_revision_is_not_passed_over_for_the_plan_before_it():
    with pytest.raises(InvalidPayload, match="cut off"):
        plan_extract(f"{json.dumps(make_plan())}\nRevised:\n{json.dumps(make_plan(title='New'))[:-40]}")


def test_curly_quotes_are_reported_where_they_begin():
    with pytest.raises(InvalidPayload, match=r"line 2, .* straight double quotes"):
        plan_extract(json.dumps(make_plan(), indent=2).replace('"', "\u201c"))


def test_slips_do_not_make_a_cut_off_plan_whole():
    with pytest.raises(InvalidPayload, match="cut off"):
        plan_extract(JSON.replace("21,", "21, // three weeks").rpartition("]")[0])


def test_agents_name_is_an_actor_and_a_number_is_an_estimate():
    (goal,) = plan_validate(make_plan(mini_goals=[make_goal(actor="Claude Code", estimate=2)]))["mini_goals"]

    assert goal["actor"] == "hermes"
    assert goal["estimate"] == "2"
