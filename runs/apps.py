from django.apps import AppConfig

from core import slots


class RunsConfig(AppConfig):
    name = "runs"

    def ready(self) -> None:
        from runs import receivers  # noqa: F401

        slots.fill("overview", "runs/slots/_overview.html")
        slots.fill("mission-news", "runs/slots/_mission_news.html")
        slots.fill("mission-news", "runs/slots/_autopilot.html")
        slots.fill("mission-actions", "runs/slots/_mission_actions.html")
        slots.fill("mission-folds", "runs/slots/_mission_rules.html")
        slots.fill("mission-delete", "runs/slots/_mission_delete.html")
        slots.fill("delivered-file", "runs/slots/_delivered_file.html")
        slots.fill("goal-news", "runs/slots/_goal_news.html")
        slots.fill("goal-action", "runs/slots/_goal_action.html")
        slots.fill("goal-agent", "runs/slots/_goal_agent.html")
        slots.fill("goal-state", "runs/slots/_goal_state.html")
