"""What the operator consents to, as digests. Other programs can edit `missions.json`, and these show that."""

from dataclasses import replace

from core.redaction import show_controls
from core.text import digest_of
from missions.document import Goal, Mission
from runs.actions.starting import run_drafted
from runs.assignments.contract import as_lines, proposed
from runs.machine import Stage
from runs.models import Autopilot, Consent, Run
from runs.models.parts import Budget
from runs.places.bounds import can_be_confined


def may_run_unattended(goal: Goal) -> bool:
    return not (goal.is_human or goal.attended)


def as_shown(mission: Mission, goal: Goal) -> str:
    """All in the file that a run of this goal would be made from."""
    about_the_goal = [goal.title, proposed(mission, goal), goal.deliverables, goal.checks, may_run_unattended(goal)]
    labels = [label for _, label in goal.labelled_checks if label]
    return digest_of([*about_the_goal, mission.setup, mission.workspace, *labels])


def prompt_to_approve(mission: Mission, goal: Goal) -> str:
    prompt, contract = proposed(mission, goal)
    return show_controls("\n\n".join([prompt, "\n".join(as_lines(contract))]).strip())


def terms_of(consent: Consent) -> str:
    autopilot = consent.autopilot
    budgets = [autopilot.max_turns, autopilot.max_minutes, autopilot.max_cost_usd]
    choices = [consent.agent, consent.model, consent.persona, consent.checks, autopilot.workspace, autopilot.setup]
    return digest_of([consent.shown, *choices, *budgets, autopilot.branch])


def run_under(consent: Consent, mission: Mission) -> Run:
    """Every command in it comes from the consent, and none from the file."""
    autopilot: Autopilot = consent.autopilot
    run = run_drafted(
        mission,
        mission.goal(consent.goal_id),
        agent=consent.agent,
        checks=consent.checks,
        setup=autopilot.setup,
        consent=consent.terms,
        model=consent.model,
        persona=consent.persona,
        workspace=autopilot.workspace,
        place=Run.Place.COPY,
        branch=autopilot.branch,
        check_first=True,
    )
    hold_to(autopilot, run)
    return run


def hold_to(autopilot: Autopilot, run: Run) -> None:
    """Give one of its runs the terms as they are now."""
    run.terms = autopilot.terms
    run.budget = _budget_under(autopilot, run)
    # The operator may have asked for one run's examination by hand. That lasts while it has open findings.
    is_being_examined = run.stage == Stage.VERIFY or run.open_faults
    run.examiner = autopilot.examiner or (run.examiner if is_being_examined else None)
    run.verification.keeps_earlier_checks = autopilot.earlier_checks
    run.surroundings.confined = can_be_confined(run)


def is_held_to(autopilot: Autopilot, run: Run) -> bool:
    held = (run.terms, run.budget, run.examiner, run.verification.keeps_earlier_checks)
    return held == (autopilot.terms, _budget_under(autopilot, run), autopilot.examiner, autopilot.earlier_checks)


def _budget_under(autopilot: Autopilot, run: Run) -> Budget:
    return replace(
        run.budget,
        max_turns=autopilot.max_turns,
        max_minutes=autopilot.max_minutes,
        max_cost_usd=autopilot.max_cost_usd,
    )
