import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.errors import as_json
from core.errors import Refusal
from core.redaction import strip_controls
from missions import dates
from missions.document import Mission
from missions.fields import goal_json, mission_json
from missions.store import file_repository


class Command(BaseCommand):
    help = "Print the active mission and its next goal. Needs no server."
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
        mission = store.active
        if want_json:
            next_goal = mission.next_goal if mission else None
            return json.dumps(
                {
                    "ok": True,
                    "active": store.active_id,
                    "mission": mission_json(mission) if mission else None,
                    "next_goal": goal_json(next_goal) if next_goal else None,
                    "warnings": store.warnings,
                },
                indent=2,
            )
        for warning in store.warnings:
            self.stderr.write(f"Warning: {warning}")
        return strip_controls(_describe(mission)) if mission else "No active mission."


def _describe(mission: Mission) -> str:
    progress = f"{mission.done_count} of {len(mission.goals)} goals done"
    if mission.deadline and not mission.is_complete:
        progress += f", {dates.countdown(mission.deadline)}"
    lines = [mission.title, mission.outcome and f"Outcome: {mission.outcome}", progress]
    if goal := mission.next_goal:
        lines.append(f"Next: {goal.num}. {goal.title} ({'you' if goal.is_human else 'agent'})")
        lines.append(goal.done_when and f"Done when: {goal.done_when}")
    return "\n".join(filter(None, lines))
