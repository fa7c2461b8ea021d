"""The demo's sample runs. They are never saved."""

from uuid import UUID

from runs.machine import State
from runs.models import Run

_DIFF = """diff --git a/index.html b/index.html
new file mode 100644
--- /dev/null
+++ b/index.html
@@ -0,0 +1,4 @@
+<h1>Bake your first sourdough</h1>
+<p>Saturday, 10 to 2. Eight seats at 45 each.</p>
+<p>Cancel up to a week before for a full refund.</p>
+<a href="book.html">Book a seat</a>
"""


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
        checks=[{"command": "grep -c refund index.html", "passed": True, "output": "1"}],
        changes={"files": [{"path": "index.html", "kind": "added"}], "total": 1, "diff": _DIFF},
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
    return [booking_page, pricing]


def _sample(number: int, title: str, state: State, **fields: object) -> Run:
    place = {"mission_id": "demo-sourdough", "goal_id": f"demo-sourdough-{number}", "workspace": "~/workshop"}
    budgets = {"max_turns": 20, "max_minutes": 60, "max_cost_usd": 10}
    run = Run(id=UUID(int=number), title=title, state=state, agent="hermes", **place, **budgets, **fields)
    run.turns = len(run.verdicts)
    run.seconds, run.cost_usd = 190 * run.turns, 0.21 * run.turns
    return run
