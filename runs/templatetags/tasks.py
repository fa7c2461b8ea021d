from dataclasses import dataclass
from pathlib import Path

from django import template

from core.caller import Caller
from core.confinement import methods
from core.folders import path_as_typed
from missions.document import Mission
from runs.branches.selectors import branch_chosen
from runs.limits import RUN_LIMITS
from runs.machine import State
from runs.models import Run, Task
from runs.models.task import WEEKDAYS
from runs.tasks import selectors

register = template.Library()


@dataclass(frozen=True)
class TaskDefaults:
    """What the box for a task starts from."""

    folder: str = ""
    branch: str = ""
    setup: str = ""
    why_unconfined: str = ""
    weekdays = WEEKDAYS
    limits = RUN_LIMITS


@register.simple_tag(takes_context=True)
def task_defaults(context: template.Context, mission: Mission | None = None) -> TaskDefaults:
    """A mission's branch and set-up are those that the operator chose, and not those that its file proposes."""
    caller: Caller = context["caller"]
    if not caller.sees_private:
        return TaskDefaults()
    if not mission:
        return TaskDefaults(as_typed(selectors.folder_last_used(caller)), why_unconfined=methods.why_unavailable())
    chosen = branch_chosen(caller, mission.id)
    accepted = Run.objects.filter(mission_id=mission.id, workspace=mission.workspace, state=State.ACCEPTED)
    last = accepted.exclude(goal_id="").filter(place=Run.Place.COPY).only("verification").first()
    return TaskDefaults(
        folder=as_typed(mission.workspace),
        branch=chosen.name if chosen and chosen.workspace == mission.workspace else "",
        setup=last.verification.setup.command if last and last.verification.setup else "",
        why_unconfined=methods.why_unavailable(),
    )


@register.simple_tag(takes_context=True)
def repeating_tasks(context: template.Context) -> list[Task]:
    return list(selectors.tasks_for(context["caller"]).filter(next_at__isnull=False).order_by("next_at"))


@register.filter
def as_typed(folder: str) -> str:
    return folder and path_as_typed(Path(folder))
