"""What the operator should know before accepting. We measured all of it, and none of it is the agent's word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from core.names import some_of
from runs.copies.trees import is_within
from runs.models import Run

_TEST = re.compile(
    r"(?:^|/)(?:(?:tests?|specs?|__tests__)/|(?:test_[^/]*|tests?\.\w+|conftest\.py)$)|[._-](?:test|spec)s?\.\w+$",
    re.IGNORECASE,
)
_SHELL_WORD = re.compile(r"""'([^']+)'|"([^"]+)"|([^\s'";|&<>()=:]+)""")


class Caution(TypedDict):
    code: str
    message: str


@dataclass
class Findings:
    """Each is a list of paths, unless it says otherwise."""

    # `None` where the changes could not be read.
    has_changes: bool | None = None
    # Files that were there before, and were changed, renamed or deleted.
    altered: Sequence[str] = ()
    deleted: Sequence[str] = ()
    uncommitted: Sequence[str] = ()
    with_markers: Sequence[str] = ()
    ignored_and_new: Sequence[str] = ()
    ignored_and_altered: Sequence[str] = ()
    ignored_and_gone: Sequence[str] = ()
    mixed: Sequence[str] = ()
    # Each path with the reason.
    left_out: dict[str, str] = field(default_factory=dict)
    has_new_commits: bool = False


def warnings_for(run: Run, found: Findings) -> list[Caution]:
    worded = (*_of_evidence(run, found), *_of_files(run, found))
    return [Caution(code=code, message=message) for code, message in worded]


def unresolved_clash(paths: Sequence[str]) -> tuple[str, str]:
    return "clash_unresolved", f"A clash with your own edits is not yet settled in {some_of(paths)}."


def _of_evidence(run: Run, found: Findings) -> Iterator[tuple[str, str]]:
    if found.has_changes is False:
        yield "nothing_changed", "No file changed."
    if not run.checks and run.deliverables:
        yield "no_telling_check", f"No check has tested what is in {some_of(run.deliverables)}."
    elif not run.checks:
        yield "no_telling_check", "Nothing was verified. This run had no checks, so there is only the agent's word."
    elif all(check.get("passed_before") for check in run.checks):
        yield "no_telling_check", "Every check passed before the agent began, so none shows that the work was done."
    if tests := [path for path in found.altered if _TEST.search(path)]:
        yield "test_changed", f"Tests were changed or deleted: {some_of(tests)}."
    words = {word for check in run.checks for word in _words_in(check["command"], run.workspace)}
    if named := [path for path in found.altered if is_within(path, words) and path not in tests]:
        yield "checked_file_changed", f"Files that a check names were changed or deleted: {some_of(named)}."


def _of_files(run: Run, found: Findings) -> Iterator[tuple[str, str]]:
    is_copy = run.is_in_copy
    if paths := found.deleted:
        yield "files_deleted", f"{'Accept deletes' if is_copy else 'The agent deleted'} {some_of(paths)}."
    if paths := found.uncommitted:
        yield "uncommitted_changed", f"Files with work that you had not committed were changed: {some_of(paths)}."
    if paths := found.with_markers:
        yield unresolved_clash(paths)
    if paths := run.changed_meanwhile:
        by_whom = "If that was not you or another run, the agent went outside its copy."
        yield "folder_changed", f"Your folder itself changed while the agent worked: {some_of(paths)}. {by_whom}"
    if paths := [f"{path} ({why})" for path, why in sorted(found.left_out.items())]:
        fate = "are not in this review, and Accept does not bring them" if is_copy else "cannot be shown or taken back"
        yield "left_out", f"These files {fate}: {some_of(paths)}."
    if is_copy and (paths := [*found.ignored_and_new, *found.ignored_and_altered]):
        yield "stays_behind", f"What the run wrote here is ignored, so Accept does not bring it: {some_of(paths)}."
    if not is_copy and (paths := found.ignored_and_new):
        yield "stays_behind", f"These new files are ignored, and stay whatever you decide: {some_of(paths)}."
    if not is_copy and (paths := [*found.ignored_and_gone, *found.ignored_and_altered]):
        yield "ignored_changed", f"Ignored files were changed or deleted, and cannot be put back: {some_of(paths)}."
    if paths := found.mixed:
        fate = "Reject and Undo leave those as they are, and put the original beside each"
        yield "mixed_edits", f"You and the agent changed the same lines in {some_of(paths)}. {fate}."
    if not run.can_be_taken_back:
        yield "cannot_take_back", "This folder has no snapshots, so Reject and Undo cannot take the changes back."
    if found.has_new_commits:
        yield "history_changed", "Your repository is gone, or at another commit. Reject and Undo take back only files."


def _words_in(command: str, folder: str) -> Iterator[str]:
    for match in _SHELL_WORD.finditer(command):
        word = match[match.lastindex or 0]
        # A quoted word may be a path with spaces, or a command of its own.
        for one in (word, *word.split()):
            yield one.removeprefix(f"{folder}/").removeprefix("./").rstrip("/")
