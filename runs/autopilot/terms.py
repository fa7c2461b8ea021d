"""What the operator consents to, as digests. Other programs can edit `missions.json`, and these show that."""

from core.text import digest_of
from missions.document import Goal, Mission
from runs.contract import proposed
from runs.models import Autopilot, Consent, Run
from runs.starting import run_drafted


def may_run_unattended(goal: Goal) -> bool:
    return not (goal.is_human or goal.attended)


def as_shown(mission: Mission, goal: Goal) -> str:
    """All in the file that a run of this goal would be made from."""
    about_the_goal = [goal.title, proposed(mission, goal), goal.deliverables, goal.checks, may_run_unattended(goal)]
    return digest_of([*about_the_goal, mission.setup, mission.workspace])


def terms_of(consent: Consent) -> str:
    autopilot = consent.autopilot
    budgets = [autopilot.max_turns, autopilot.max_minutes, autopilot.max_cost_usd]
    choices = [consent.agent, consent.model, consent.persona, consent.checks, autopilot.workspace, autopilot.setup]
    return digest_of([consent.shown, *choices, *budgets])


def run_under(consent: Consent, mission: Mission) -> Run:
    """Every command in it comes from the consent, and none from the file."""
    autopilot: Autopilot = consent.autopilot
    return run_drafted(
        mission,
        mission.goal(consent.goal_id),
        agent=consent.agent,
        checks=consent.checks,
        setup=autopilot.setup,
        consent=consent.terms,
        model=consent.model,
        persona=consent.persona,
        permissions=autopilot.permissions,
        workspace=autopilot.workspace,
        place=Run.Place.COPY,
        check_first=True,
        max_turns=autopilot.max_turns,
        max_minutes=autopilot.max_minutes,
        max_cost_usd=autopilot.max_cost_usd,
    )
