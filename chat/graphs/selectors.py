from uuid import UUID

from django.utils import timezone

from chat.graphs.index import index_of
from chat.models import Project
from core.caller import Caller
from core.errors import NotFound


def projects_for(caller: Caller) -> list[Project]:
    if not caller.demo:
        return list(Project.objects.all()) if caller.sees_private else []
    sample = Project(id=Project.DEMO_ID, name="Workshop bookings", path="~/workshop", state=Project.State.READY)
    with index_of(sample) as index:
        vars(sample).update(index.counts(), built_at=timezone.now())
    return [sample]


def project_by_id(project_id: UUID) -> Project:
    if found := Project.objects.filter(pk=project_id).first():
        return found
    raise NotFound("There is no project with that id; /__graphs lists them.")
