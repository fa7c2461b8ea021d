"""The demo's sample runs. They are never saved."""

from uuid import UUID

from agents.permissions import Permissions
from runs.machine import State
from runs.models import Autopilot, Consent, Run

_PAGE = """<!doctype html>
<style>
  body { margin: 0; padding: 2rem; background: #fbf3e4; color: #4a2f14; font: 1.1rem/1.5 Georgia, serif; }
  a { padding: .6rem 1.2rem; border-radius: 2rem; background: #8f4a0b; color: #fff; text-decoration: none; }
</style>
<h1>Bake your first sourdough</h1>
<p>Saturday, 10 to 2. Eight seats at 45 each.</p>
<p>Cancel up to a week before for a full refund.</p>
<a href="book.html">Book a seat</a>
"""
_BUDGET = "Item,Cost\nKitchen hire,140\nFlour and starter,35\nProving baskets,50\nTotal,225\n"
# The files that each sample run left.
SAMPLE_FILES = {UUID(int=3): {"index.html": _PAGE}, UUID(int=1): {"budget.csv": _BUDGET}}


def demo_runs() -> list[Run]:
    booking_page = _sample(
        3,
        "Build the booking page",
        State.REVIEW,
        prompt="Build a one-page site where a complete beginner can book a seat.",
        contract={"outcome": "A test booking goes through", "boundaries": "Only the site folder"},
        summary="The page is in **index.html**. It gives the price and the refund terms, and links to booking.",
        verdicts=[
            {"turn": 1, "verdict": "continue", "reason": "The page has no refund terms yet."},
            {"turn": 2, "verdict": "done", "reason": "The terms are there, and the test booking went through."},
        ],
        checks=[{"command": "grep -c refund index.html", "passed": True, "output": "1", "passed_before": False}],
        changes={"files": [{"path": "index.html", "kind": "added"}], "total": 1},
    )
    pricing = _sample(
        1,
        "Price the workshop",
        State.ACCEPTED,
        prompt="Work out what a seat must cost.",
        summary="Costs come to 225, so at 45 a seat the workshop breaks even at five.",
        verdicts=[{"turn": 1, "verdict": "done", "reason": "The budget names a price and a break-even point."}],
        changes={"files": [{"path": "budget.csv", "kind": "added"}], "total": 1},
    )
    handbook = _sample(
        5,
        "Write the class handbook",
        State.RUNNING,
        prompt="Write a twelve-page handbook that each baker takes home.",
        verdicts=[{"turn": 1, "verdict": "continue", "reason": "It has nine pages, and nothing yet on shaping."}],
        deliverables=["handbook.pdf"],
    )
    return [handbook, booking_page, pricing]


def demo_autopilot() -> tuple[Autopilot, list[Consent]]:
    budgets = {"max_turns": 20, "max_minutes": 60, "max_cost_usd": 25}
    autopilot = Autopilot(mission_id="demo-sourdough", workspace="~/workshop", parallel=2, work_ahead=True, **budgets)
    return autopilot, [Consent(goal_id=run.goal_id, agent=run.agent, is_used=True) for run in demo_runs()]


def _sample(number: int, title: str, state: State, **fields: object) -> Run:
    place = {"mission_id": "demo-sourdough", "goal_id": f"demo-sourdough-{number}", "workspace": "~/workshop"}
    budgets = {"max_turns": 20, "max_minutes": 60, "max_cost_usd": 10}
    run = Run(id=UUID(int=number), title=title, state=state, agent="hermes", **place, **budgets, **fields)
    run.place, run.snapshots, run.consent, run.permissions = Run.Place.COPY, {}, "sample", Permissions.EDITS
    run.confined = True
    run.turns = len(run.verdicts)
    run.seconds, run.cost_usd = 190 * run.turns, 0.21 * run.turns
    return run
