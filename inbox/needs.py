"""All that waits for the operator, the most pressing first. The header, Today and REST read this one list."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from uuid import UUID

from django.db import DatabaseError, models
from django.utils import timezone

from agents.presentation import DEFAULT_AGENT, Presentation
from chat.turns import wire
from chat.turns.running import under_way, waiting_requests
from core.caller import Caller
from core.pages import url_for
from core.text import digest_of
from missions import selectors
from missions.document import Goal, Mission, Store
from missions.errors import StoreUnreadable
from missions.models import Planning
from missions.pace import awaits_verdict
from missions.pages.goals import mission_url
from runs.accepted_checks.selectors import checks_status, missions_with_a_failing_check
from runs.autopilot.selectors import AutopilotStatus, statuses_for
from runs.copies.rewrite import HALF_CHANGED
from runs.landing.changing import broken_off
from runs.machine import State
from runs.models import Run
from runs.review.foundations import unready_foundations
from runs.selectors import open_runs_for
from runs.tasks.selectors import tasks_for

MOST_OF_A_KIND = 50


class Kind(models.TextChoices):
    """The most pressing first."""

    APPROVAL = "approval"
    QUESTION = "question"
    FOLDER = "folder", "Folder to reconnect"
    HALTED = "halted", "Run at a standstill"
    AUTOPILOT = "autopilot", "Autopilot is held up"
    TASK = "task", "A repeating task could not start"
    CHECK = "check", "Accepted work fails a check"
    REVIEW = "review", "Run to review"
    PLANNING = "planning"
    DRAFT = "draft"
    REPORT = "report", "Reported as ready"
    VERDICT = "verdict"
    GOAL = "goal", "Your goal"
    ATTENDED = "attended", "To run with you at hand"


@dataclass(frozen=True)
class Need:
    kind: Kind
    # What tells it from the others of its kind, for as long as it waits.
    about: object
    title: str
    url: str
    detail: str = ""
    mission_id: str | None = None
    since: datetime | None = None
    goal: Goal | None = None
    run: Run | None = None
    # For an approval or a question: what is asked, and the turn that waits if no run does.
    turn_id: UUID | None = None
    asked: wire.Data | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}-{digest_of(ascii((self.mission_id, self.about)))}"

    @property
    def is_own_goal(self) -> bool:
        return self.kind in (Kind.GOAL, Kind.ATTENDED)

    @property
    def urgency(self) -> tuple[int, date]:
        """One's own goals go by their dates, whichever kind they are."""
        due = self.goal and self.goal.due
        return list(Kind).index(Kind.GOAL if self.is_own_goal else self.kind), due or date.max


def needs_for(caller: Caller, agent: Presentation = DEFAULT_AGENT) -> list[Need]:
    """A link to a page that belongs to neither agent leads to that of `agent`."""
    if caller.blocked_by == "locked":
        return []
    finder = _Finder(caller, agent)
    sources = (
        finder.requests,
        finder.folders,
        finder.runs,
        finder.autopilots,
        finder.tasks,
        finder.checks,
        finder.plans,
        finder.reports,
        finder.goals,
    )
    needs: list[Need] = []
    for source in sources:
        # The page that reports a broken database or file has the count in its header too, so it must not fail here.
        with suppress(DatabaseError, StoreUnreadable):
            needs += source()
    return sorted(needs, key=lambda need: need.urgency)


def missions_under_way(store: Store) -> list[Mission]:
    """Those in progress whose open goals still count. They do until the verdict, even after the deadline."""
    return [mission for mission in store.in_progress if not mission.is_settled]


@dataclass
class _Finder:
    caller: Caller
    agent: Presentation

    @cached_property
    def store(self) -> Store:
        return selectors.store_for(self.caller)

    @cached_property
    def open_runs(self) -> list[Run]:
        return open_runs_for(self.caller)

    @cached_property
    def reported(self) -> dict[tuple[str, str], tuple[str, datetime]]:
        reports = selectors.reports_for(self.caller)[:MOST_OF_A_KIND]
        return {(report.mission_id, report.goal_id): (report.note, report.at) for report in reports}

    def requests(self) -> Iterator[Need]:
        for run in self.open_runs:
            for asked in run.dialogue.asked:
                about, url = (run.id, asked["requestId"]), self._url_of(run)
                yield Need(
                    Kind(asked["kind"]), about, run.title, url, asked["message"], run.mission_id, run=run, asked=asked
                )
        for turn in (one.turn for one in under_way()) if self.caller.sees_private else ():
            chat = turn.conversation
            url = url_for(self.caller, "chat", chat.presentation, c=chat.id)
            for asked in waiting_requests(chat.id) if chat.purpose == "chat" else ():
                about = (turn.id, asked["requestId"])
                yield Need(Kind(asked["kind"]), about, chat.title, url, asked["message"], turn_id=turn.id, asked=asked)

    def runs(self) -> Iterator[Need]:
        # The oldest first, so that a review comes before those that build on it.
        for run in reversed(self.open_runs):
            if run.is_halted or not (run.is_live or unready_foundations(run, self.open_runs)):
                # A run that has gone on and halted again is a new need, even if no turn was judged in between.
                kind, work = (Kind.REVIEW, run.turns) if run.state == State.REVIEW else (Kind.HALTED, run.seconds)
                about = (run.id, work)
                yield Need(
                    kind, about, run.title, self._url_of(run), run.reason, run.mission_id, run.updated_at, run=run
                )

    def folders(self) -> Iterator[Need]:
        for found in broken_off() if self.caller.sees_private else ():
            run = Run.objects.filter(pk=found.run_id).first()
            url = self._url_of(run) if run else url_for(self.caller, "today", self.agent)
            title = f"{found.root.name} may be half changed"
            yield Need(Kind.FOLDER, found.run_id, title, url, HALF_CHANGED.format(folder=found.root))

    def autopilots(self) -> Iterator[Need]:
        under_way = {mission.id for mission in missions_under_way(self.store)}
        for status in statuses_for(self.caller, self.store):
            if status.mission.id in under_way and not status.autopilot.is_off and status.has_work_left:
                yield from self._what_holds_up(status)

    def _what_holds_up(self, status: AutopilotStatus) -> Iterator[Need]:
        mission = status.mission
        autopilot = status.autopilot
        board = mission_url(self.caller, self.agent, self.store, mission.id)
        if autopilot.reason:
            at = autopilot.changed_at
            yield Need(Kind.AUTOPILOT, at, mission.title, board, autopilot.reason, mission.id, at)
        if not autopilot.is_on:
            return
        if status.changed:
            form = url_for(self.caller, "autopilot-form", self.agent, mission=mission.id)
            detail = "A goal has changed since you approved it, and waits for a new look."
            about = (autopilot.consented_at, [goal.id for goal in status.changed])
            yield Need(Kind.AUTOPILOT, about, mission.title, form, detail, mission.id)
        for goal in status.unapproved:
            detail = f"Goal {goal.num} waits for your approval."
            yield Need(Kind.AUTOPILOT, goal.id, mission.title, board, detail, mission.id)
        for one in status.goals:
            if one.may_be_tried_again:
                detail = f"You did not keep the run of goal {one.goal.num}, and it gets no other until you ask."
                yield Need(
                    Kind.AUTOPILOT, (one.goal.id, one.run and one.run.id), mission.title, board, detail, mission.id
                )

    def tasks(self) -> Iterator[Need]:
        failed = tasks_for(self.caller).filter(next_at__isnull=False).exclude(problem="")
        for task in failed[:MOST_OF_A_KIND]:
            url = f"{url_for(self.caller, 'tasks', self.agent)}#task-{task.id}"
            at = task.skipped_at
            yield Need(Kind.TASK, (task.id, at), str(task), url, task.problem, task.mission_id or None, at)

    def checks(self) -> Iterator[Need]:
        failing = missions_with_a_failing_check() if self.caller.sees_private else ()
        for mission in (one for one in missions_under_way(self.store) if one.id in failing):
            url = f"{mission_url(self.caller, self.agent, self.store, mission.id)}#accepted-checks"
            for one in checks_status(self.caller, mission).failing:
                about = (one.run.goal_id, one.check.command)
                yield Need(Kind.CHECK, about, one.run.title, url, one.check.label or one.check.command, mission.id)

    def plans(self) -> Iterator[Need]:
        for planning in selectors.plannings_for(self.caller).filter(state=Planning.State.WAITING)[:MOST_OF_A_KIND]:
            url = url_for(self.caller, "planning", planning.presentation, planning.id)
            detail = planning.problem or "The agent has questions for you."
            yield Need(
                Kind.PLANNING, planning.id, str(planning), url, detail, planning.revises or None, planning.created_at
            )
        drafts = selectors.drafts_for(self.caller).values_list("id", "plan__title", "revises", "created_at")
        for draft_id, title, revises, at in drafts[:MOST_OF_A_KIND]:
            url = url_for(self.caller, "preview", self.agent, draft_id)
            yield Need(Kind.DRAFT, draft_id, str(title), url, mission_id=revises or None, since=at)

    def reports(self) -> Iterator[Need]:
        for (mission_id, goal_id), (note, at) in self.reported.items():
            mission = self.store.missions.get(mission_id)
            if mission and (goal := mission.find_goal(goal_id)) and not goal.done:
                url = self._url_in(mission, goal)
                yield Need(Kind.REPORT, (goal.id, at), goal.title, url, note, mission.id, at, goal)

    def goals(self) -> Iterator[Need]:
        for mission in filter(awaits_verdict, self.store.in_progress):
            url = mission_url(self.caller, self.agent, self.store, mission.id)
            if not checks_status(self.caller, mission).is_running:
                yield Need(Kind.VERDICT, "", mission.title, url, "Was the outcome achieved?", mission.id)
        in_hand = {(run.mission_id, run.goal_id) for run in self.open_runs} | self.reported.keys()
        today = timezone.localdate()
        for mission in missions_under_way(self.store):
            for goal in mission.goals:
                is_own = (goal.is_human or goal.attended) and not goal.done and (mission.id, goal.id) not in in_hand
                if is_own and (mission.is_ready(goal) or (goal.due and goal.due <= today)):
                    kind, url = Kind.GOAL if goal.is_human else Kind.ATTENDED, self._url_in(mission, goal)
                    yield Need(kind, goal.id, goal.title, url, goal.done_when, mission.id, goal=goal)

    def _url_of(self, run: Run) -> str:
        return url_for(self.caller, "run", run.presentation, run.id)

    def _url_in(self, mission: Mission, goal: Goal) -> str:
        return mission_url(self.caller, self.agent, self.store, mission.id, goal.id)
