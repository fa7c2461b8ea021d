"""Which of a run's files its page shows, and how. All of it is in the URL, so a live update keeps it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from agents.presentation import Presentation
from core.caller import caller_of
from core.errors import NotFound
from core.pages import number_in, route_url
from previews.kinds import is_document
from runs import selectors
from runs.copies.trees import EXECUTABLE, LINK, is_within
from runs.models import Run
from runs.models.parts import Comment
from runs.review.comparison import FileChange
from runs.review.diffs import Row, rows_of
from runs.review.result import NO_SUCH_FILE, RunResult, result_of

MADE = "made"
CHANGES = "changes"
SINCE = "since"
FILES_TO_A_PAGE = 100
ROWS_AT_ONCE = 1000
# The page comes with this much open. The rest is fetched when its fold is opened.
OPEN_PREVIEWS = 3
OPEN_PREVIEW_BYTES = 20_000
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
        query = {"view": review.view, "row": row or None, "v": self.change.version}
        return route_url(review.request, "run-part", review.run.presentation, review.run.id, self.change.key, **query)


class Review:
    def __init__(self, request: HttpRequest, run: Run, result: RunResult) -> None:
        self.request = request
        self.run = run
        self.result = result
        changes = result.changes()
        made = [change for change in changes if change.new and is_document(change.path) and change.new.mode != LINK]
        delivered = [change for change in made if is_within(change.path, run.verification.deliverables)]
        self.others = len(changes) - len(made)

        self.views: dict[str, list[FileChange]] = {}
        if made:
            self.views[MADE] = [*delivered, *(change for change in made if change not in delivered)]
        self.views[CHANGES] = changes
        since = result.changes_since_review()
        if since is not None:
            self.views[SINCE] = since

        # A change to code that only touches up its README is not about the README.
        is_about_documents = delivered or any(not change.old for change in made) or (made and not self.others)
        self.view = request.GET.get("view", "")
        if self.view not in self.views:
            self.view = MADE if is_about_documents else CHANGES
            if run.in_git.merges:
                self.view = SINCE if since else CHANGES
        self.added = sum(change.added or 0 for change in self.views[self.view])
        self.removed = sum(change.removed or 0 for change in self.views[self.view])

    @property
    def shows_lines(self) -> bool:
        return self.view != MADE

    @property
    def tabs(self) -> list[tuple[str, str, int]]:
        since = "What the agent changed" if self.run.in_git.merges else "Since your last review"
        labels = {MADE: "What was made", CHANGES: "All changes", SINCE: since}
        return [(view, labels[view], len(changes)) for view, changes in self.views.items()]

    @cached_property
    def page(self) -> Page[FileChange]:
        return Paginator(self.views[self.view], FILES_TO_A_PAGE).get_page(number_in(self.request, "page") or 1)

    @property
    def files(self) -> list[ShownFile]:
        files = [ShownFile(self, change) for change in self.page]
        if self.view == MADE:
            for file in files[:OPEN_PREVIEWS]:
                file.is_open = True
                file.is_inline = self.result.size(file.change.path) <= OPEN_PREVIEW_BYTES
            return files
        small = [file for file in files if (file.change.added or 0) + (file.change.removed or 0) <= OPEN_DIFF_LINES]
        room = OPEN_DIFF_LINES
        for file in small[:OPEN_DIFFS]:
            rows, _ = file.diff
            room -= len(rows) + sum(len(row.text) for row in rows) // 400
            file.is_open = True
            file.is_inline = room >= 0
        return files


def review_of(request: HttpRequest, run: Run) -> Review | None:
    result = result_of(run)
    return Review(request, run, result) if result and result.is_readable() else None


def part(request: HttpRequest, agent: Presentation, run_id: UUID, key: str) -> HttpResponse:
    """What is inside one file's fold."""
    review = review_of(request, selectors.run_for(caller_of(request), run_id))
    if not (review and (change := next((one for one in review.views[review.view] if one.key == key), None))):
        raise NotFound(NO_SUCH_FILE)
    file = ShownFile(review, change, first_row=number_in(request, "row"))
    return render(request, "runs/review/_content.html", {"file": file, "review": review, "run": review.run})
