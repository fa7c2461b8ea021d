from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.server.client import call
from config.server.instance import running_server
from core.redaction import strip_controls


class Command(BaseCommand):
    help = "Tick a goal of the active mission, through the running server."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", metavar="N", type=int, help="The number on the goal's card.")
        parser.add_argument("--undo", action="store_true", help="Take the tick back.")

    def handle(self, *args: Any, number: int, undo: bool, **options: Any) -> str:
        server = running_server()
        mission = call(server, "/__hermes_missions?limit=1")["mission"]
        if mission is None:
            raise CommandError("There is no active mission.")
        goals = [goal for goal in mission["mini_goals"] if goal["num"] == number]
        if not goals:
            numbers = ", ".join(str(goal["num"]) for goal in mission["mini_goals"])
            raise CommandError(f"There is no goal {number}. The goals are: {numbers}.")
        if len(goals) > 1:
            raise CommandError(f"Several goals have the number {number}. Tick the right one on the board.")
        body = {"missionId": mission["id"], "goalId": goals[0]["id"], "done": not undo}
        statuses = [g["status"] for g in call(server, "/__hermes_missions/tick", body)["mission"]["mini_goals"]]
        return strip_controls(
            f"Goal {number} is {'not done' if undo else 'done'}: {goals[0]['title']} "
            f"({statuses.count('done')} of {len(statuses)} done)"
        )
