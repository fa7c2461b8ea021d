from datetime import timedelta

import pytest
from django.utils import timezone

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


@pytest.mark.parametrize(
    ("start", "due", "next_due", "codes"),
    [
        (5, 5, 5, []),
        (6, 5, None, ["starts_after_due"]),
        (22, None, None, ["starts_after_deadline"]),
        (6, None, 5, ["starts_out_of_order"]),
    ],
)
def test_start_date_that_cannot_be_kept_gets_advice(start, due, next_due, codes):
    def day(days):
        return days and str(timezone.localdate() + timedelta(days=days))

    goals = [make_goal(1, not_before=day(start), due=day(due)), make_goal(2, due=day(next_due))]
    mission = mission_from_plan(plan_validate(make_plan(mini_goals=goals)), mission_id="m", start=dates.now())

    assert [item.code for item in review(mission) if item.field == "mini_goals.0.not_before"] == codes


def test_preview_folds_all_advice_on_words_and_shares_into_one_line(app):
    goals = [make_goal(number, actor="agent", title="word " * 6, done_when="word " * 9) for number in (1, 3, 5, 7)]
    draft = app.post("preview", make_plan(title="Short", binary_outcome="word " * 13, mini_goals=goals)).json()

    before, _, rest = app.operator.get(draft["url"]).text.partition('<details id="advice-on-counts" class="folded">')
    folded, _, after = rest.partition("</details>")

    assert "15 small notes" in folded
    assert "Goal 4: The title has 6 words" in folded
    assert "30-70%" in folded
    assert "aim for" not in before + after
    assert "There is no deliverable" in before
