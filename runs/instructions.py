"""The words that a run sends to the agent."""

from django.template.loader import render_to_string

from agents.events import TurnSpec
from core.errors import InvalidPayload
from missions.copy_text import NO_TICK_LINE
from missions.plans.limits import RUBRIC
from runs import contract
from runs.limits import RUN_LIMITS
from runs.models import Run

START, GO_ON = "Start on the goal now.", "Go on with the goal from where you were."
REST_IS_IN_THE_NOTE = "… (The note that came with this goal has all of it.)"


def spec_for(run: Run, *, is_first: bool) -> TurnSpec:
    """A turn that arms the loop. The criteria go first, since Hermes's judge reads only the start of a goal."""
    whole = f"{_criteria(run, run.subgoals)}\n\n{run.prompt}".strip()
    goal = _within_limit(whole)
    return TurnSpec(
        prompt="\n\n".join(run.unsent) or (START if is_first else GO_ON),
        context="" if goal == whole else f"The goal in full:\n\n{whole}",
        goal=f"{goal}\n\n{NO_TICK_LINE}",
        composed=True,
        model=run.model,
        yolo=run.yolo,
        max_cost_usd=run.allowed.cost_usd - run.spent.cost_usd,
    )


def require_judgeable(run: Run, *, also: str = "", field: str) -> None:
    if (excess := len(_criteria(run, [*run.subgoals, *filter(None, [also])])) - RUN_LIMITS.judged) > 0:
        problem = f"The judge reads {RUN_LIMITS.judged:,} characters, and the criteria would be {excess:,} over."
        raise InvalidPayload.for_fields({field: problem})


def failed_checks_note(run: Run) -> str:
    failed = [check for check in run.checks if not check["passed"]]
    return render_to_string("runs/prompts/failed_checks_v1.txt", {"checks": failed}).strip()


def background_of(earlier: list[Run]) -> str:
    return render_to_string("runs/prompts/run_background_v1.txt", {"runs": earlier}).strip() if earlier else ""


def _criteria(run: Run, subgoals: list[str]) -> str:
    further = [f"It also needs: {one}" for one in subgoals]
    return "\n".join([f'Complete the goal "{run.title[:200]}".', *further, *contract.as_lines(run.contract)])


def _within_limit(text: str) -> str:
    """Cut the goal to what Claude Code takes. It counts UTF-16 units, which are two bytes each."""
    room = 2 * (RUBRIC.copy_units - len(f"/goal \n\n{NO_TICK_LINE}"))
    encoded = text.encode("utf-16-le")
    if len(encoded) <= room:
        return text
    return encoded[: room - 2 * len(REST_IS_IN_THE_NOTE)].decode("utf-16-le", "ignore") + REST_IS_IN_THE_NOTE
