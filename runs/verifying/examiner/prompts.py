"""The words for the examiner, and about its findings. Of the worker's, they hold only its questions."""

from django.template.loader import render_to_string

from core.text import quoted
from runs.assignments import contract
from runs.assignments.choice import assignment_of
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.models.examination import Fault

MOST_FILES_LISTED = 100


def what_was_asked(run: Run) -> dict[str, str]:
    """By their headings. It blocks."""
    instructions = run.instructions
    goal = (run.title, instructions.prompt, *contract.as_lines(instructions.contract), *instructions.criteria)
    return {
        "The goal": "\n".join(filter(None, goal)),
        "Facts from the operator": assignment_of(run).facts(),
        "The operator's answers to the agent's questions": "\n".join(
            f"Asked: {question}\nAnswered: {answer}" for question, answer in run.feedback.answers
        ),
        "The operator's corrections, the oldest first. They outrank the goal": "\n".join(run.feedback.corrections),
    }


def first_prompt(run: Run, *, texts: list[str], earlier: list[Fault]) -> str:
    """It blocks."""
    return _render("examiner", **_about(run, texts), earlier=earlier)


def second_prompt(run: Run, *, texts: list[str], faults: list[Fault]) -> str:
    """It blocks."""
    return _render("examiner_again", **_about(run, texts), faults=faults)


def faults_note(faults: list[Fault], *, is_operators_wish: bool = False) -> str:
    return _render("findings", faults=faults, is_operators_wish=is_operators_wish)


def _about(run: Run, texts: list[str]) -> dict[str, object]:
    files = run.changes.get("files", [])[:MOST_FILES_LISTED]
    return {
        "asked": [quoted(heading, text) for heading, text in what_was_asked(run).items() if text],
        "files": files,
        "further_files": run.changes.get("total", 0) - len(files),
        "own_edits": run.own_changes.edited[:MOST_FILES_LISTED],
        "deliverables": run.verification.deliverables,
        "checks": dict.fromkeys(check.command for check in run.verification.held_checks),
        "lacking": run.surroundings.lacking[:30],
        "texts": texts,
        "limits": RUN_LIMITS,
    }


def _render(name: str, **context: object) -> str:
    return render_to_string(f"runs/prompts/{name}_v1.txt", context).strip()
