import json
import re

import pytest

from core.errors import InvalidPayload
from missions.plans.extraction import plan_extract
from missions.plans.validation import plan_validate
from tests.support.plans import make_goal, make_plan

PLAN = make_plan(title='Braces } and ``` and "quotes"')
JSON = json.dumps(PLAN, indent=2)


def curled(text):
    """As a word processor does: a quote opens after a space or a bracket, and closes anywhere else."""
    return re.sub(r'(?<=[\s{\[])"', "“", text).replace('"', "”")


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
        curled(JSON),
        curled(json.dumps(PLAN, separators=(",", ":"))),
        JSON.replace('"title"', "“title”", 1),
        JSON.replace('"', "“"),
        JSON.replace("  ", "\u00a0 ").replace(": ", ":\u00a0", 2),
        JSON.replace("{", "{ // The plan, as you asked", 1),
        JSON.replace("{", '{\n/* the "plan" */', 1),
        f'Use {{“a”: 5" }} or {{ /* none */ }}:\n{JSON}',
    ],
    ids=range(17),
)
def test_plan_is_found(text):
    assert plan_extract(text) == PLAN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just prose.", "No plan was found"),
        (JSON[:400], "cut off"),
        (JSON.replace('"title"', "'title'", 1), "straight double quotes"),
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


@pytest.mark.parametrize(
    "words", ["Say “yes”, “no”: go", "A 5” pipe", "„Ja“, bitte", "See https://a.example", "", "\\"]
)
def test_text_inside_curly_quotes_stays_as_it_was(words):
    plan = make_plan(binary_outcome=words, mini_goals=[make_goal(deliverables=[words, words])])

    assert plan_extract(curled(json.dumps(plan, ensure_ascii=False))) == plan


def test_a_curled_plan_that_is_cut_off_anywhere_is_refused():
    text = curled(JSON)
    for length in range(len(text)):
        with pytest.raises(InvalidPayload):
            plan_validate(plan_extract(text[:length]))


@pytest.mark.parametrize("text", ["Just prose.", JSON[:400]])
def test_refusal_suits_an_agents_reply_too(text):
    with pytest.raises(InvalidPayload) as refusal:
        plan_extract(text)

    assert "paste" not in refusal.value.message.lower()


def test_slips_do_not_make_a_cut_off_plan_whole():
    with pytest.raises(InvalidPayload, match="cut off"):
        plan_extract(JSON.replace("21,", "21, // three weeks").rpartition("]")[0])


def test_agents_name_is_an_actor_and_a_number_is_an_estimate():
    (goal,) = plan_validate(make_plan(mini_goals=[make_goal(actor="Claude Code", estimate=2)]))["mini_goals"]

    assert goal["actor"] == "hermes"
    assert goal["estimate"] == "2"
