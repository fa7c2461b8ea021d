"""The words that a run sends to the agent."""

from collections.abc import Sequence
from dataclasses import replace

from django.template.loader import render_to_string

from agents.events import TurnSpec
from agents.permissions import Network, Permissions
from chat.turns.wire import Data
from core.errors import InvalidPayload
from core.redaction import hide_our_tokens, show_controls, strip_controls
from core.text import cut_to
from missions.context import context_for
from missions.copy_text import NO_TICK_LINE
from missions.document import Goal, Mission
from missions.plans.limits import RUBRIC
from runs.assignments import contract
from runs.assignments.mission_work import work_of
from runs.limits import RUN_LIMITS
from runs.models import Foundation, Run
from runs.places.bounds import variables_of
from runs.places.choice import place_of
from runs.selectors import rejections_of

START, GO_ON = "Start on the goal now.", "Go on with the goal from where you were."
ABOUT_COMMENTS = "The operator reviewed the work and left these comments. Deal with each one."
# Claude Code's own /goal tells the model not to stop for questions.
ASKING_IS_WELCOME = "If you lack a fact that only the operator has, ask with your question tool. The run will wait."
REST_IS_IN_THE_NOTE = "… (The note that came with this goal has all of it.)"


def terms_of_turns(run: Run) -> TurnSpec:
    """What all of a run's turns have in common. It blocks."""
    place = place_of(run)
    return TurnSpec(
        prompt="",
        composed=True,
        model=run.model,
        permissions=Permissions(run.permissions),
        network=Network(run.network),
        confinement=place.agents_confinement() if run.confined else None,
        environment=variables_of(run),
        own_state=place.own_state,
        original=place.original,
    )


def spec_for(run: Run, terms: TurnSpec, *, is_first: bool, is_resumed: bool) -> TurnSpec:
    """A turn that arms the loop. The criteria go first, since Hermes's judge reads only the start of a goal."""
    here = place_of(run).text_here
    whole = here(f"{_criteria(run, run.subgoals)}\n\n{run.prompt}".strip())
    goal = _within_limit(whole)
    notes = ("" if is_resumed else _briefing(run), "" if goal == whole else f"The goal in full:\n\n{whole}")
    return replace(
        terms,
        prompt=here("\n\n".join(run.unsent)) or (START if is_first else GO_ON),
        context="\n\n".join(filter(None, notes)),
        goal=f"{goal}\n\n{NO_TICK_LINE}",
        max_cost_usd=run.cost_left,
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
    notes = (failed and _note("failed_checks", checks=failed), run.missing and _note("missing", paths=run.missing))
    return "\n\n".join(note for note in notes if note)


def comments_note(run: Run) -> str:
    return f"{ABOUT_COMMENTS}\n\n{comments_listed(run)}" if run.comments else ""


def comments_listed(run: Run) -> str:
    return _note("comments", comments=run.comments)


def answer_note(asked: Data, outcome: str, answer: Sequence[str]) -> str:
    return _note("answer", asked=asked, outcome=outcome, answer=", ".join(answer))


def allowed_note(folder: str) -> str:
    return f"The operator now lets your commands write in {folder}. Do again what was refused there."


def clashes_note(paths: list[str]) -> str:
    return _note("clashes", paths=list(map(show_controls, paths[: RUN_LIMITS.files])))


def opening_context(
    mission: Mission, goal: Goal, *, edited: str | None = None, building_on: Sequence[Foundation] = ()
) -> str:
    """`edited` takes the place of the mission's context. It reads the database."""
    work = work_of(mission, also=[foundation["run"] for foundation in building_on])
    context = context_for(mission, goal, work) if edited is None else strip_controls(edited)
    return hide_our_tokens("\n\n".join(filter(None, (context, rejections_note(mission, goal)))))


def rejections_note(mission: Mission, goal: Goal) -> str:
    return _note("rejections", rejections=rejections_of(mission, goal))


def deliverables_note(run: Run) -> str:
    return _note("deliverables", paths=run.deliverables) if run.deliverables else ""


def _briefing(run: Run) -> str:
    place = _note("copy", copy=run.copy) if run.is_in_copy else ""
    confined = _note("confined", folders=run.also_writable) if run.confined else ""
    checks = checks_note(run) if run.checks else ""
    notes = (
        place,
        confined,
        _note("port", has_checks=bool(checks)),
        deliverables_note(run),
        checks,
        ASKING_IS_WELCOME,
    )
    return "\n\n".join(filter(None, notes))


def _note(name: str, **context: object) -> str:
    return render_to_string(f"runs/prompts/{name}_v1.txt", context).strip()


def _criteria(run: Run, subgoals: list[str]) -> str:
    further = [f"It also needs: {one}" for one in subgoals]
    return "\n".join([f'Complete the goal "{run.title[:200]}".', *further, *contract.as_lines(run.contract)])


def _within_limit(text: str) -> str:
    """Cut the goal to what Claude Code takes."""
    return cut_to(text, RUBRIC.copy_units - len(f"/goal \n\n{NO_TICK_LINE}"), REST_IS_IN_THE_NOTE)
