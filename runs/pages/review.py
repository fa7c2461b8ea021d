"""Which of a run's files its page shows, and how. All of it is in the URL, so a live update keeps it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core import desktop
from core.caller import caller_of
from core.errors import NotFound
from core.pages import number_in, route_url
from previews.documents import can_be_compared
from previews.kinds import OFFICE, is_document, kind_of, suffix_of
from previews.reading.readings import needs_a_process
from previews.sources import Source
from runs import selectors
from runs.copies.trees import EXECUTABLE, LINK, is_within
from runs.models import Run
from runs.models.parts import Comment
from runs.review.comparison import FileChange
from runs.review.diffs import Row, rows_of
from runs.review.result import NO_SUCH_FILE, RunResult, result_of, version_of

MADE = "made"
CHANGES = "changes"
SINCE = "since"
FILES_TO_A_PAGE = 100
ROWS_AT_ONCE = 1000
MOST_PUT_ASIDE = 30
# The page comes with this much open. The rest is fetched when its fold is opened.
OPEN_PREVIEWS = 3
OPEN_PREVIEW_BYTES = 20_000
# What is shown of these does not grow with the file, but the time to read it does.
OPEN_DOCUMENT_BYTES = 200_000
OPEN_DIFFS = 8
OPEN_DIFF_LINES = 120


@dataclass
class ShownFile:
    review: "Review"
    change: FileChange
    is_open: bool = False
    # Whether its content is in the page itself.
    is_inline: bool = False
    first_row: int = 0

    @property
    def is_file(self) -> bool:
        return self.change.new is not None and self.change.new.mode != LINK

    @property
    def face(self) -> str:
        """How it is shown: as what `changed` in a document, `whole`, or by its `lines`."""
        change = self.change
        is_text = change.added is not None and not needs_a_process(change.path)
        if change.is_edited and can_be_compared(change.old_path, change.path):
            # Where all files are listed, text keeps its line numbers, as code does.
            return "lines" if is_text and self.review.view == CHANGES else "changed"
        return "whole" if self.is_file and (self.review.view == MADE or not is_text) else "lines"

    @property
    def can_be_edited(self) -> bool:
        return self.is_file and self.change.added is not None and not needs_a_process(self.change.path)

    @property
    def can_be_opened(self) -> bool:
        return self.is_file and self.suffix in desktop.DOCUMENTS

    @property
    def suffix(self) -> str:
        return suffix_of(self.change.path)

    @property
    def was_a_file(self) -> bool:
        return self.change.old is not None and self.change.old.mode != LINK

    @property
    def remark(self) -> str:
        """What its lines would not show."""
        old, new = (entry and entry.mode for entry in (self.change.old, self.change.new))
        if LINK in (old, new):
            return "This is a link. Where it leads is shown as its text." if new in (LINK, None) else "It was a link."
        if old and new and old != new:
            return "It can now be run as a program." if new == EXECUTABLE else "It can no longer be run as a program."
        return ""

    @property
    def comments(self) -> list[Comment]:
        return [comment for comment in self.review.run.feedback.comments if comment["path"] == self.change.name]

    @cached_property
    def diff(self) -> tuple[list[Row], str]:
        """The rows, and the address of the next ones if there are more."""
        patch = self.review.result.patch(self.change)
        rows, has_more = rows_of(patch, self.change.path, start=self.first_row, most=ROWS_AT_ONCE)
        return rows, self.url(self.first_row + ROWS_AT_ONCE) if has_more else ""

    def url(self, row: int = 0) -> str:
        review = self.review
        # The state is there so that a fold is loaded again when its buttons change.
        query = {"view": review.view, "row": row or None, "v": self.change.version, "state": review.run.state}
        return route_url(review.request, "run-part", review.run.presentation, review.run.id, self.change.key, **query)


class Review:
    def __init__(self, request: HttpRequest, run: Run, result: RunResult) -> None:
        self.request = request
        self.run = run
        self.result = result
        changes = result.changes()
        made = [change for change in changes if change.new and is_document(change.path) and change.new.mode != LINK]
        self.others = len(changes) - len(made)

        def main_first(change: FileChange) -> tuple[bool, bool]:
            return not is_within(change.path, run.verification.deliverables), is_document(change.path)

        self.views: dict[str, list[FileChange]] = {MADE: sorted(made, key=main_first)} if made else {}
        self.views[CHANGES] = sorted(changes, key=main_first)
        since = result.changes_since_review()
        if since is not None:
            self.views[SINCE] = since

        self.view = request.GET.get("view", "")
        if self.view not in self.views:
            self.view = MADE if _is_about_documents(run, changes, made) else CHANGES
            if run.in_git.merges:
                self.view = SINCE if since else CHANGES
        self.earlier = version_of(run, "reviewed" if self.view == SINCE else "before")
        self.added = sum(change.added or 0 for change in self.views[self.view])
        self.removed = sum(change.removed or 0 for change in self.views[self.view])

    @property
    def shows_lines(self) -> bool:
        return self.view != MADE

    @property
    def tabs(self) -> list[tuple[str, str, int]]:
        since = "What the agent changed" if self.run.in_git.merges else "Since your last review"
        is_all_edited = all(change.is_edited for change in self.views.get(MADE, ()))
        labels = {MADE: "Documents" if is_all_edited else "What was made", CHANGES: "All changes", SINCE: since}
        return [(view, labels[view], len(changes)) for view, changes in self.views.items()]

    @cached_property
    def page(self) -> Page[FileChange]:
        return Paginator(self.views[self.view], FILES_TO_A_PAGE).get_page(number_in(self.request, "page") or 1)

    @property
    def files(self) -> list[ShownFile]:
        files = [ShownFile(self, change) for change in self.page]
        documents = [file for file in files if file.face != "lines"]
        for file in documents[:OPEN_PREVIEWS]:
            is_bounded = file.face == "changed" or kind_of(file.change.path) in OFFICE
            file.is_open = True
            file.is_inline = self.result.size(file.change.path) <= (
                OPEN_DOCUMENT_BYTES if is_bounded else OPEN_PREVIEW_BYTES
            )
        with_lines = [file for file in files if file.face == "lines"]
        small = [
            file for file in with_lines if (file.change.added or 0) + (file.change.removed or 0) <= OPEN_DIFF_LINES
        ]
        room = OPEN_DIFF_LINES
        for file in small[:OPEN_DIFFS]:
            rows, _ = file.diff
            room -= len(rows) + sum(len(row.text) for row in rows) // 400
            file.is_open = True
            file.is_inline = room >= 0
        return files

    @property
    def takes_ticks(self) -> bool:
        return self.run.can_be_edited and len(self.views[CHANGES]) > 1 and not self.run.in_git.merges

    @property
    def unticked(self) -> list[str]:
        names = {change.name for change in self.views[CHANGES]}
        return [name for name in self.run.own_changes.unticked if name in names]

    @property
    def put_aside(self) -> list[tuple[str, Source, str]]:
        """The files that are not in the result, but can still be had. Each comes with what it is, and its source."""
        run = self.run
        versions = (
            ("left out", "whole", run.left_out),
            ("as it was before your change", "agents", run.own_changes.edited),
        )
        found = []
        for words, version, names in versions:
            source = version_of(run, version)
            found += [(words, source, path) for path in names[:MOST_PUT_ASIDE] if source.has(path)]
        return found


def _is_about_documents(run: Run, changes: list[FileChange], made: list[FileChange]) -> bool:
    """A change to code is not about the README or the stray note that comes with it. A script may only be a means."""
    if any(is_within(change.path, run.verification.deliverables) for change in made):
        return True
    others = [change for change in changes if not is_document(change.path)]
    is_more_than_a_note = any(suffix_of(change.path) not in (".txt", ".md") for change in made)
    return bool(made) and (not others or (is_more_than_a_note and not any(change.old for change in others)))


def review_of(request: HttpRequest, run: Run) -> Review | None:
    result = result_of(run)
    return Review(request, run, result) if result and result.is_readable() else None


def part(request: HttpRequest, agent: Presentation, run_id: UUID, key: str) -> HttpResponse:
    """What is inside one file's fold."""
    review = review_of(request, selectors.run_for(caller_of(request), run_id))
    if not (review and (change := next((one for one in review.views[review.view] if one.key == key), None))):
        raise NotFound(NO_SUCH_FILE)
    file = ShownFile(review, change, first_row=number_in(request, "row"))
    template = "runs/review/_whole.html" if "whole" in request.GET else "runs/review/_content.html"
    return render(request, template, {"file": file, "review": review, "run": review.run})
