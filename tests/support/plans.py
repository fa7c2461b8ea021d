"""Plans and stores for tests."""

import json

from tests.support.instance import SAMPLES

SEEDS = "mission-1780304400250"
SEEDS_TITLE = "Open neighbourhood seed library with forty packets"


def seed_goal(number):
    return f"g-{SEEDS}-{number}"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


def make_goal(number=1, **fields):
    is_human = number % 2 == 0
    return {
        "title": f"Finish step {number}",
        "actor": "human" if is_human else "agent",
        "done_when": f"Step {number} is signed off",
        "full_prompt": f"Headline: Do step {number}." if is_human else f"/goal Do step {number}.",
        **fields,
    }


def make_plan(goals=4, **fields):
    return {
        "title": "Publish a field guide to canal wildlife",
        "binary_outcome": "Fifty copies are printed",
        "deadline_days": 21,
        "mini_goals": [make_goal(number) for number in range(1, goals + 1)],
        **fields,
    }


def make_store(count, goals=7):
    """`count` missions as an older dashboard writes them, with the newest one active."""
    model = sample("older-dashboard")["missions"][SEEDS]
    missions = {}
    for index in range(count):
        key = f"mission-{index:04}"
        missions[key] = {
            **model,
            "id": key,
            "title": f"Mission number {index:04}",
            "created_at": f"2026-06-01T{index // 60:02}:{index % 60:02}:00.000Z",
            "mini_goals": [
                {**model["mini_goals"][n % 4], "id": f"g-{key}-{n + 1}", "num": n + 1, "status": "queued"}
                for n in range(goals)
            ],
        }
    return {"active": key, "missions": missions}
