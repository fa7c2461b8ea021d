"""The demo's sample runs. They are never saved."""

from uuid import UUID

from runs.machine import Stage, State
from runs.models import Autopilot, Consent, Run
from runs.models.examination import Criterion, Examination, Examiner, Fault, Quote, Step
from runs.models.parts import Account, Command, Instructions, JudgedTurn, SnapshotIds, Surroundings, Verification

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
        instructions=Instructions(
            "Build a one-page site where a complete beginner can book a seat.",
            contract={"outcome": "A test booking goes through", "boundaries": "Only the site folder"},
        ),
        account=Account(
            "The page is in **index.html**. It gives the price and the refund terms, and links to booking.",
            [
                JudgedTurn(1, "continue", "The page has no refund terms yet."),
                JudgedTurn(2, "done", "The terms are there, and the test booking went through."),
            ],
        ),
        verification=Verification(
            checks=[Command("grep -c refund index.html", True, "1", False, label="The page gives the refund terms")]
        ),
        examiner=Examiner(),
        examination=_examination_of_the_page(),
        changes={"files": [{"path": "index.html", "kind": "added"}], "total": 1},
    )
    pricing = _sample(
        1,
        "Price the workshop",
        State.ACCEPTED,
        instructions=Instructions("Work out what a seat must cost."),
        account=Account(
            "Costs come to 225, so at 45 a seat the workshop breaks even at five.",
            [JudgedTurn(1, "done", "The budget names a price and a break-even point.")],
        ),
        changes={"files": [{"path": "budget.csv", "kind": "added"}], "total": 1},
    )
    handbook = _sample(
        5,
        "Write the class handbook",
        State.RUNNING,
        instructions=Instructions("Write a twelve-page handbook that each baker takes home."),
        account=Account(rulings=[JudgedTurn(1, "continue", "It has nine pages, and nothing yet on shaping.")]),
        verification=Verification(deliverables=["handbook.pdf"]),
    )
    return [handbook, booking_page, pricing]


def _examination_of_the_page() -> Examination:
    criteria = [
        Criterion("The page asks the price that the budget arrived at", "not_met"),
        Criterion("It gives the day, the hours and the refund terms", "met"),
        Criterion("A real card payment goes through", "not_checked"),
    ]
    quotes = [Quote("Eight seats at 40 each", "index.html"), Quote("A seat costs 45")]
    wrong_price = Fault("The page asks 40 for a seat, and the price is 45", "1", "fixed", quotes=quotes)
    return Examination("hermes", "done", Step.NOTHING, cost_usd=0.09, criteria=criteria, faults=[wrong_price])


def demo_autopilot() -> tuple[Autopilot, list[Consent]]:
    budgets = {"max_turns": 20, "max_minutes": 60, "max_cost_usd": 25}
    autopilot = Autopilot(
        mission_id="demo-sourdough",
        workspace="~/workshop",
        parallel=2,
        work_ahead=True,
        examiner=Examiner(),
        **budgets,
    )
    return autopilot, [Consent(goal_id=run.goal_id, agent=run.agent, is_used=True) for run in demo_runs()]


def _sample(number: int, title: str, state: State, **fields: object) -> Run:
    run = Run(
        id=UUID(int=number),
        mission_id="demo-sourdough",
        goal_id=f"demo-sourdough-{number}",
        title=title,
        agent="hermes",
        consent="sample",
        state=state,
        stage=Stage.WORK if state == State.RUNNING else Stage.VERIFY,
        workspace="~/workshop",
        place=Run.Place.COPY,
        surroundings=Surroundings(confined=True),
        snapshots=SnapshotIds(),
        **fields,
    )
    run.turns = len(run.account.rulings)
    run.seconds = 190 * run.turns
    run.cost_usd = 0.21 * run.turns
    return run
