"""The words that a run sends to the agent."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from django.template.loader import render_to_string

from agents.events import TurnSpec
from chat.turns.wire import Data
from core.errors import InvalidPayload
from core.names import some_of
from core.redaction import show_controls
from core.text import cut_to, quoted
from missions.copy_text import NO_TICK_LINE
from missions.plans.limits import RUBRIC
from runs.assignments import contract
from runs.copies.reach import Reach
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.places.bounds import variables_of
from runs.places.choice import place_of

START = "Start on the goal now."
GO_ON = "Go on with the goal from where you were."
ABOUT_COMMENTS = "The operator reviewed the work and left these comments. Deal with each one."
# Claude Code's own /goal tells the model not to stop for questions.
ASKING_IS_WELCOME = "If you lack a fact that only the operator has, ask with your question tool. The run will wait."
TRY_AGAIN_IF_NEEDED = "That approves no earlier command. Retry only what the goal needs, and delete nothing there."
REST_IS_IN_THE_NOTE = "… (The note that came with this goal has all of it.)"


def terms_of_turns(run: Run) -> TurnSpec:
    """What all of a run's turns have in common. It blocks."""
    place = place_of(run)
    return TurnSpec(
        prompt="",
        composed=True,
        model=run.model,
        permissions=run.terms.permissions,
        network=run.terms.network,
        confinement=place.agents_confinement() if run.surroundings.confined else None,
        environment=variables_of(run),
        own_state=place.own_state,
        original=place.original,
    )


def spec_for(run: Run, terms: TurnSpec, *, is_first: bool, is_resumed: bool) -> TurnSpec:
    """A turn that starts the goal loop. The criteria go first, since Hermes's judge reads only the start of a goal."""
    here = place_of(run).text_here
    whole = here(f"{_criteria(run, run.instructions.criteria)}\n\n{run.instructions.prompt}".strip())
    goal = _within_limit(whole)
    notes = ("" if is_resumed else _briefing(run), "" if goal == whole else f"The goal in full:\n\n{whole}")
    return replace(
        terms,
        prompt=here("\n\n".join(run.dialogue.unsent)) or (START if is_first else GO_ON),
        context="\n\n".join(filter(None, notes)),
        goal=f"{goal}\n\n{NO_TICK_LINE}",
        max_cost_usd=run.cost_left,
    )


def require_judgeable(run: Run, *, also: str = "", field: str) -> None:
    criteria = [*run.instructions.criteria, also] if also else run.instructions.criteria
    excess = len(_criteria(run, criteria)) - RUN_LIMITS.judged
    if excess > 0:
        problem = f"The judge reads {RUN_LIMITS.judged:,} characters, and the criteria would be {excess:,} over."
        raise InvalidPayload.for_fields({field: problem})


def checks_note(run: Run) -> str:
    here = place_of(run).command_here
    own = {here(check.command): check.label for check in run.verification.checks}
    held = {here(check.command): check.label for check in run.verification.held_checks}
    earlier = [(command, label) for command, label in held.items() if command not in own]
    return _note("checks", checks=list(own.items()), earlier=earlier) if held else "This run has no checks."


def comments_note(run: Run) -> str:
    return f"{ABOUT_COMMENTS}\n\n{comments_listed(run)}" if run.feedback.comments else ""


def comments_listed(run: Run) -> str:
    return _note("comments", comments=run.feedback.comments)


def commit_refusal_note(run: Run) -> str:
    said = run.remarks.commit_refusal
    return said and quoted("git, or a hook of the operator's, refused to commit your work. It said", said)


def own_changes_note(run: Run) -> str:
    return _note("own_changes", paths=run.own_changes.untold)


def with_attached(text: str, names: Sequence[str]) -> str:
    return f"{text}\n\nAttached, and in your folder: {', '.join(names)}".strip() if names else text


def new_files_note(paths: Sequence[str]) -> str:
    names = some_of(paths, most=RUN_LIMITS.new_files_named)
    return f"The operator has added or saved these files, which are now in your copy too: {names}"


def answer_note(asked: Data, outcome: str, answer: Sequence[str]) -> str:
    return _note("answer", asked=asked, outcome=outcome, answer=", ".join(answer))


def allowed_note(folder: str) -> str:
    return f"The operator now lets your commands write in {folder}. {TRY_AGAIN_IF_NEEDED}"


def clashes_note(run: Run, paths: list[str]) -> str:
    return _note("clashes", run=run, paths=list(map(show_controls, paths[: RUN_LIMITS.files])))


def deliverables_note(run: Run) -> str:
    return _note("deliverables", paths=run.verification.deliverables) if run.verification.deliverables else ""


def _briefing(run: Run) -> str:
    place = _note("copy", run=run, top=Reach(Path(run.copy), run.in_git.height).top) if run.is_in_copy else ""
    confined = _note("confined", folders=run.terms.also_writable) if run.surroundings.confined else ""
    checks = checks_note(run) if run.verification.held_checks else ""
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


def _criteria(run: Run, added: list[str]) -> str:
    further = [f"It also needs: {one}" for one in added]
    return "\n".join(
        [f'Complete the goal "{run.title[:200]}".', *further, *contract.as_lines(run.instructions.contract)]
    )


def _within_limit(text: str) -> str:
    """Cut the goal to what Claude Code takes."""
    return cut_to(text, RUBRIC.copy_units - len(f"/goal \n\n{NO_TICK_LINE}"), REST_IS_IN_THE_NOTE)
