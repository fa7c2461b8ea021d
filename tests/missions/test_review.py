import pytest

from missions import briefings, dates
from missions.plans.review import review
from missions.plans.validation import mission_from_plan, plan_validate
from tests.support.plans import make_goal, make_plan

PROMPT = "/goal " + "word " * 100
BRIEFING = "\n".join(f"{label}: {'word ' * 16}" for label in briefings.LABELS)


def advice_for(first_goal=None, every_goal=None, **fields):
    work = {"deliverables": ["a.md"], "checks": ["make test"]}
    goals = [make_goal(n, full_prompt=PROMPT if n % 2 else BRIEFING, **work) | (every_goal or {}) for n in range(1, 6)]
    goals[0] |= first_goal or {}
    plan = plan_validate(make_plan(mini_goals=goals) | fields)
    return [(item.field, item.code) for item in review(mission_from_plan(plan, mission_id="m", start=dates.now()))]


def test_plan_that_follows_the_rubric_gets_no_advice():
    assert advice_for() == []


@pytest.mark.parametrize(
    ("change", "field", "code"),
    [
        ({"title": "Too short"}, "title", "title_length"),
        ({"binary_outcome": "word " * 13}, "binary_outcome", "outcome_length"),
        ({"binary_outcome": ""}, "binary_outcome", "missing_outcome"),
        ({"deadline_days": 43}, "deadline_days", "deadline_range"),
        ({"every_goal": {"actor": "agent", "full_prompt": PROMPT}}, "mini_goals", "actor_split"),
        ({"every_goal": {"done_when": ""}}, "mini_goals", "missing_done_when"),
        ({"every_goal": {"full_prompt": ""}}, "mini_goals", "missing_full_prompt"),
        ({"first_goal": {"title": "word " * 6}}, "mini_goals.0.title", "goal_title_length"),
        ({"first_goal": {"done_when": "word " * 9}}, "mini_goals.0.done_when", "done_when_length"),
        ({"first_goal": {"full_prompt": "/goal Go"}}, "mini_goals.0.full_prompt", "prompt_length"),
        ({"first_goal": {"full_prompt": PROMPT[6:]}}, "mini_goals.0.full_prompt", "goal_prefix"),
        ({"first_goal": {"full_prompt": PROMPT + "🌱" * 1750}}, "mini_goals.0.full_prompt", "copy_too_long"),
        (
            {"first_goal": {"actor": "me", "full_prompt": "word " * 150}},
            "mini_goals.0.full_prompt",
            "briefing_sections",
        ),
    ],
)
def test_each_departure_is_one_line_beside_its_field(change, field, code):
    assert advice_for(**change) == [(field, code)]


def test_scripts_without_spaces_are_not_counted_in_words():
    assert advice_for(title="四十袋の種で種の図書館を開く") == []
