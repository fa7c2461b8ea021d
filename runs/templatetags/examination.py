from django import template

from agents.presentation import AGENTS
from runs.models import Run
from runs.models.examination import Criterion, Examination, Fault

register = template.Library()


@register.filter
def as_judged(criterion: Criterion, examination: Examination) -> str:
    """The examiner judges its criteria once, before the repair."""
    if criterion.result == "not_met":
        is_mended = examination.is_borne_out and not examination.open_faults
        return "Not met at first" if is_mended else "Not met"
    return "Met" if criterion.result == "met" else "Not checked"


@register.filter
def as_clause(sentence: str) -> str:
    return sentence.rstrip(".")


@register.filter
def is_kept_in(fault: Fault, run: Run) -> bool:
    return any(check.command == fault.command for check in run.verification.checks)


@register.filter
def agent_name(slug: str) -> str:
    return AGENTS[slug].name if slug in AGENTS else slug
