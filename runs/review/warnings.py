"""What the operator should know before accepting. We measured all of it, and none of it is the agent's word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from core.names import some_of
from core.redaction import show_controls
from runs.copies.trees import is_within
from runs.limits import RUN_LIMITS
from runs.models import Run
from runs.models.parts import Caution
from runs.repositories.repository import NO_BRANCH, Repository
from runs.review.older_work import older_work_warning
from runs.review.weakening import is_test

SUBMODULES_ARE_APART = "Mission Control commits nothing inside a submodule, and the run changed files in {}."

_SHELL_WORD = re.compile(r"""'([^']+)'|"([^"]+)"|([^\s'";|&<>()=:]+)""")


@dataclass(frozen=True)
class Loss:
    """What an Office file had, and no longer has."""

    path: str
    # The addresses of the cells, and the rest in words.
    formulas: Sequence[str] = ()
    stale_formulas: Sequence[str] = ()
    content: Sequence[str] = ()
    # Why it can no longer be read at all.
    damage: str = ""


@dataclass
class Evidence:
    """Each is a list of paths, unless it says otherwise."""

    # `None` where the changes could not be read.
    has_changes: bool | None = None
    # Files that were there before, and were changed, renamed or deleted.
    altered: Sequence[str] = ()
    added: Sequence[str] = ()
    weakened_tests: Sequence[str] = ()
    deleted: Sequence[str] = ()
    losses: Sequence[Loss] = ()
    uncommitted: Sequence[str] = ()
    with_both_sides: Sequence[str] = ()
    # The submodules in which files changed, and those that are new.
    in_submodules: Sequence[str] = ()
    new_submodules: Sequence[str] = ()
    ignored_and_new: Sequence[str] = ()
    ignored_and_altered: Sequence[str] = ()
    ignored_and_gone: Sequence[str] = ()
    with_new_permissions: Sequence[str] = ()
    mixed: Sequence[str] = ()
    # Each path with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    has_lost_history: bool = False
    # The names of the copy's branches.
    commits_left_behind: Sequence[str] = ()
    was_base_lost: bool = False


def warnings_for(run: Run, found: Evidence) -> list[Caution]:
    about_the_place = _of_a_copy(run, found) if run.is_in_copy else _of_the_folder(run, found)
    worded = (*_of_losses(found.losses), *_of_checks(run, found), *_of_files(run, found), *about_the_place)
    return [Caution(code=code, message=message) for code, message in worded]


def warnings_now(run: Run) -> list[Caution]:
    """With those that can come and go while the run waits. It blocks."""
    passing = {
        "branch_changed": change_of_branch(run) if run.is_in_hand else "",
        "built_on_older_work": older_work_warning(run),
    }
    return [*run.remarks.warnings, *(Caution(code=code, message=words) for code, words in passing.items() if words)]


def change_of_branch(run: Run) -> str:
    """In words, if the folder that the work is for is now on another branch. It blocks."""
    then = run.in_git.folders_branch
    repository = Repository.of(Path(run.workspace)) if then else None
    if not repository or (now := repository.current_branch()) == then:
        return ""
    return f"This work was done on {branch_in_words(then)}, and your folder is now on {branch_in_words(now)}."


def branch_in_words(name: str) -> str:
    return "no branch" if name == NO_BRANCH else f"the branch {show_controls(name)}"


def _of_checks(run: Run, found: Evidence) -> Iterator[tuple[str, str]]:
    checks = run.verification.checks
    if found.has_changes is False:
        yield "nothing_changed", "No file changed."
    if not run.is_examined and (lack := _why_no_check_tells(run)):
        yield "no_telling_check", lack
    if run.verification.edited_by_checks:
        paths = some_of(run.verification.edited_by_checks)
        doubt = "Accept does not bring that, so they may not pass on what you get"
        yield "check_edits_files", f"The checks themselves edited {paths}. {doubt}."
    if found.weakened_tests:
        yield "test_changed", f"Tests were changed or deleted: {some_of(found.weakened_tests)}."
    words = {word for check in checks for word in _words_in(check.command, run.workspace)}
    named = [path for path in found.altered if path in words and not _is_what_gets_checked(path, run)]
    if named:
        yield "checked_file_changed", f"Files that a check names were changed or deleted: {some_of(named)}."


def _why_no_check_tells(run: Run) -> str:
    checks = run.verification.checks
    deliverables = run.verification.deliverables
    if not checks and deliverables:
        return f"No check has tested what is in {some_of(deliverables)}."
    if not checks:
        return "Nothing was verified. This run had no checks, so there is only the agent's word."
    if all(check.passed_before for check in checks):
        return "Every check passed before the agent began, so none shows that the work was done."
    return ""


def _is_what_gets_checked(path: str, run: Run) -> bool:
    """The other files that a check names may be what does the checking."""
    is_asked_for = is_within(path, run.verification.deliverables) or path in run.instructions.prompt
    return is_asked_for or is_test(path)


def _of_losses(losses: Sequence[Loss]) -> Iterator[tuple[str, str]]:
    formulas = [
        f"In {one.path}, formulas became plain values or were emptied: {some_of(one.formulas)}."
        for one in losses
        if one.formulas
    ]
    stale = [
        f"In {one.path}, formulas did not follow a change of rows, columns or names, so their results may be wrong: "
        f"{some_of(one.stale_formulas)}."
        for one in losses
        if one.stale_formulas
    ]
    content = [f"{one.path} has lost {some_of(one.content)}." for one in losses if one.content]
    content += [f"{one.path} can no longer be read. {one.damage}" for one in losses if one.damage]
    for code, sentences in (("formulas_lost", formulas), ("formulas_stale", stale), ("content_lost", content)):
        if sentences:
            yield code, show_controls(" ".join(sentences))


def _of_files(run: Run, found: Evidence) -> Iterator[tuple[str, str]]:
    if found.deleted:
        who = "Accept deletes" if run.is_in_copy else "The agent deleted"
        yield "files_deleted", f"{who} {some_of(found.deleted)}."
    if found.uncommitted:
        paths = some_of(found.uncommitted)
        yield "uncommitted_changed", f"Files with work that you had not committed were changed: {paths}."
    if found.with_both_sides:
        yield "clash_unresolved", f"Both sides of a clash are still in {some_of(found.with_both_sides)}."


def _of_a_copy(run: Run, found: Evidence) -> Iterator[tuple[str, str]]:
    if beside := [path for path in run.surroundings.beside_the_work if path not in found.added]:
        advice = "If the work needs one, attach it to a Send back"
        lack = f"The copy has these from your folder, but the branch will not: {some_of(beside)}"
        yield "not_on_the_branch", f"{lack}. {advice}."
    kept = f"You can fetch it from the copy for {RUN_LIMITS.days_to_keep_a_copy} days after the run."
    if run.remarks.changed_meanwhile:
        paths = some_of(run.remarks.changed_meanwhile)
        by_whom = "If that was not you or another run, the agent went outside its copy."
        yield "folder_changed", f"Your folder itself changed while the agent worked: {paths}. {by_whom}"
    if found.left_out:
        paths = _with_reasons(found.left_out)
        yield "left_out", f"These files are not in this review, and Accept does not bring them: {paths}."
    if found.ignored_and_new or found.ignored_and_altered:
        paths = some_of([*found.ignored_and_new, *found.ignored_and_altered])
        yield "stays_behind", f"What the run wrote here is ignored, so Accept does not bring it: {paths}. {kept}"
    if found.with_new_permissions:
        paths = some_of(found.with_new_permissions)
        yield "permissions_changed", f"The run changed who may read or write {paths}. Accept does not bring that."
    if found.commits_left_behind:
        branches = some_of(found.commits_left_behind)
        yield (
            "commits_left_behind",
            f"Accept does not bring the work that was committed on a side branch: {branches}. {kept}",
        )
    if run.branch and found.in_submodules:
        yield "submodule_changed", f"{SUBMODULES_ARE_APART.format(some_of(found.in_submodules))} Send the work back."
    elif found.new_submodules:
        paths = some_of(found.new_submodules)
        yield (
            "submodule_changed",
            f"Accept brings {paths} as plain files and not as a submodule, and cannot commit it.",
        )
    if found.was_base_lost:
        cause = "This run's snapshots were lost, so its copy is compared with your folder as it is now."
        yield "snapshots_lost", f"{cause} A change that is shown here may take back a later edit of yours."


def _of_the_folder(run: Run, found: Evidence) -> Iterator[tuple[str, str]]:
    if found.left_out:
        yield "left_out", f"These files cannot be shown or taken back: {_with_reasons(found.left_out)}."
    if found.ignored_and_new:
        paths = some_of(found.ignored_and_new)
        yield "stays_behind", f"These new files are ignored, and stay whatever you decide: {paths}."
    if found.ignored_and_gone or found.ignored_and_altered:
        paths = some_of([*found.ignored_and_gone, *found.ignored_and_altered])
        yield "ignored_changed", f"Ignored files were changed or deleted, and cannot be put back: {paths}."
    if found.mixed:
        fate = "Reject and Undo leave those as they are, and put the original beside each"
        yield "mixed_edits", f"You and the agent changed the same lines in {some_of(found.mixed)}. {fate}."
    if not run.can_be_taken_back:
        yield "cannot_take_back", "This folder has no snapshots, so Reject and Undo cannot take the changes back."
    if found.has_lost_history:
        yield (
            "history_changed",
            "Your repository is gone, or has left the commit that it was at. Reject and Undo take back only files.",
        )


def _with_reasons(left_out: dict[str, str]) -> str:
    return some_of([f"{path} ({why})" for path, why in sorted(left_out.items())])


def _words_in(command: str, folder: str) -> Iterator[str]:
    for match in _SHELL_WORD.finditer(command):
        word = match[match.lastindex or 0]
        # A quoted word may be a path with spaces, or a command of its own.
        for one in (word, *word.split()):
            yield one.removeprefix(f"{folder}/").removeprefix("./").rstrip("/")
