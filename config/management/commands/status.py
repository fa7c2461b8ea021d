import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.autopilot_state import statuses_by_mission
from config.errors import as_json
from core.errors import Refusal
from core.redaction import strip_controls
from core.text import dollars
from missions import dates
from missions.document import Goal, Mission
from missions.fields import goal_answer, mission_answer
from missions.store import file_repository
from runs.api.autopilot_outputs import AutopilotOutput
from runs.autopilot.selectors import AutopilotStatus


class Command(BaseCommand):
    help = "Print each mission in progress and its next goals. Needs no server."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="want_json", help="Print JSON.")

    def handle(self, *args: Any, want_json: bool, **options: Any) -> str:
        try:
            store = file_repository(keep_backups=False).read()
        except Refusal as refusal:
            if want_json:
                self.stdout.write(as_json(refusal).text)
            raise CommandError(refusal.message) from None
        mission, statuses = store.active, statuses_by_mission(store)
        if want_json:
            next_goal = mission.next_goal if mission else None
            status = statuses.get(mission.id) if mission else None
            return json.dumps(
                {
                    "ok": True,
                    "active": store.active_id,
                    "mission": mission_answer(mission) if mission else None,
                    "next_goal": goal_answer(mission, next_goal) if mission and next_goal else None,
                    "in_progress": [one.id for one in store.in_progress],
                    "autopilot": AutopilotOutput(status).data if status else None,
                    "warnings": store.warnings,
                },
                indent=2,
            )
        for warning in store.warnings:
            self.stderr.write(f"Warning: {warning}")
        described = (_describe(one, statuses.get(one.id)) for one in store.in_progress)
        return strip_controls("\n\n".join(described)) or "No active mission."


def _describe(mission: Mission, status: AutopilotStatus | None) -> str:
    progress = f"{mission.done_count} of {len(mission.goals)} goals done"
    if mission.deadline and not mission.is_complete:
        progress += f", {dates.countdown(mission.deadline)}"
    lines = [mission.title, mission.outcome and f"Outcome: {mission.outcome}", str(mission.measure or ""), progress]
    lines.append(mission.branch and f"Branch: {mission.branch}")
    if goal := mission.next_goal:
        lines += [f"Next: {_named(goal)}", goal.done_when and f"Done when: {goal.done_when}"]
        lines.append(f"Delivers: {', '.join(goal.deliverables)}" if goal.deliverables else "")
    piloted = status.open_goals if status and not status.autopilot.is_off else []
    told_of = [goal, *(one.goal for one in piloted)]
    for other in (one for one in mission.goals if not one.done and one not in told_of):
        if other.waits_until:
            lines.append(f"Not before {other.waits_until}: {_named(other)}")
        elif not (waited_for := mission.waits_for(other)):
            lines.append(f"Also ready: {_named(other)}")
        elif other.due or other.after is not None:
            lines.append(f"Waits for {', '.join(str(one.num) for one in waited_for)}: {_named(other)}")
    if status and not status.autopilot.is_off:
        spend = f"{dollars(status.cost_usd)} of {dollars(status.autopilot.budget)}, estimated at list prices"
        lines.append(f"Autopilot is {status.autopilot.state}, with {spend}. {status.reason}".strip())
        lines += [f"  {one.goal.num}. {one.goal.title}: {one.reason}" for one in piloted]
    return "\n".join(filter(None, lines))


def _named(goal: Goal) -> str:
    actor = "you" if goal.is_human else "agent, with you at hand" if goal.attended else "agent"
    return f"{goal.num}. {goal.title} ({actor}{f', due {goal.due}' if goal.due else ''})"
