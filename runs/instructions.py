"""The words that a run sends to the agent."""

from django.template.loader import render_to_string

from agents.events import TurnSpec
from core.errors import InvalidPayload
from core.redaction import show_controls
from missions.copy_text import NO_TICK_LINE
from missions.plans.limits import RUBRIC
from runs import contract
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.choice import place_of

START, GO_ON = "Start on the goal now.", "Go on with the goal from where you were."
REST_IS_IN_THE_NOTE = "… (The note that came with this goal has all of it.)"


def spec_for(run: Run, *, is_first: bool, is_resumed: bool) -> TurnSpec:
    """A turn that arms the loop. The criteria go first, since Hermes's judge reads only the start of a goal."""
    here = place_of(run).text_here
    whole = here(f"{_criteria(run, run.subgoals)}\n\n{run.prompt}".strip())
    goal = _within_limit(whole)
    notes = ("" if is_resumed else _briefing(run), "" if goal == whole else f"The goal in full:\n\n{whole}")
    return TurnSpec(
        prompt=here("\n\n".join(run.unsent)) or (START if is_first else GO_ON),
        context="\n\n".join(filter(None, notes)),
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


def checks_note(run: Run) -> str:
    commands = [place_of(run).command_here(check["command"]) for check in run.checks]
    return _note("checks", commands=commands) if commands else "This run has no checks."


def failed_checks_note(run: Run) -> str:
    failed = [check for check in run.checks if check["passed"] is False]
    return _note("failed_checks", checks=failed) if failed else ""


def comments_note(run: Run) -> str:
    return _note("comments", comments=run.comments) if run.comments else ""


def clashes_note(paths: list[str]) -> str:
    return _note("clashes", paths=list(map(show_controls, paths[: RUN_LIMITS.files])))


def background_of(earlier: list[Run], rejections: list[str]) -> str:
    return _note("run_background", runs=earlier, rejections=rejections)


def _briefing(run: Run) -> str:
    notes = (_note("copy", copy=run.copy) if run.is_in_copy else "", checks_note(run) if run.checks else "")
    return "\n\n".join(filter(None, notes))


def _note(name: str, **context: object) -> str:
    return render_to_string(f"runs/prompts/{name}_v1.txt", context).strip()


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
