import asyncio
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError

from agents.driver import Health
from agents.drivers import DRIVERS
from agents.health import examine
from chat.graphs import graphify
from config.server import database
from core import git
from core.confinement import methods
from core.errors import Refusal
from missions.store import file_repository


class Command(BaseCommand):
    help = "Check the store, the database, the agents, confinement, git and graphify, and give each fix."

    def handle(self, *args: Any, **options: Any) -> None:
        data_is_sound = all([self._report_store(), self._report_database()])
        findings = asyncio.run(_examine_agents())
        for driver, health in zip(DRIVERS.values(), findings, strict=True):
            self.stdout.write("\n  ".join(_describe(driver.agent.name, health)))
        method = methods.method_here()
        unavailable = f"Confinement: unavailable\n  {methods.why_unavailable()}"
        self.stdout.write(f"Confinement: ready ({method.name})" if method else unavailable)
        problem = git.why_unavailable()
        self.stdout.write(f"git: missing or too old\n  {problem}" if problem else "git: ready")
        problem = graphify.why_unavailable()
        self.stdout.write(f"graphify: not installed\n  {problem}" if problem else "graphify: ready")
        # One agent is enough, and so is none, but one that is there should work.
        if not data_is_sound or any(health.installed and not health.ready for health in findings):
            raise CommandError("Something above needs fixing.")

    def _report_database(self) -> bool:
        try:
            database.examine()
        except CommandError as fault:
            self.stdout.write(f"Database: unusable\n  {fault}")
            return False
        self.stdout.write("Database: sound")
        return True

    def _report_store(self) -> bool:
        try:
            store = file_repository(keep_backups=False).read()
        except Refusal as refusal:
            self.stdout.write(f"Store: unreadable\n  {refusal.message}")
            return False
        self.stdout.write("\n  ".join([f"Store: readable (missions: {len(store.missions)})", *store.warnings]))
        return True


async def _examine_agents() -> list[Health]:
    return await asyncio.gather(*map(examine, DRIVERS.values()))


def _describe(name: str, health: Health) -> Iterator[str]:
    known = {"version": health.version, "model": health.model, "profile": health.profile}
    facts = [f"{label} {value}" for label, value in known.items() if value]
    yield f"{name}: {health.state.label.lower()}" + (f" ({', '.join(facts)})" if facts else "")
    yield from filter(None, (health.problem, health.note, health.tip, health.fix and f"To fix it, run: {health.fix}"))
    yield from (f"Lost with this version: {loss}" for loss in health.losses)
