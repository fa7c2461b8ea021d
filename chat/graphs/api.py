from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework.request import Request

from chat.graphs import services
from chat.graphs.outputs import ProjectOutput
from chat.graphs.payloads import ProjectPayload
from chat.graphs.selectors import project_by_id
from chat.models import Project
from core.background import to_the_end
from core.endpoints import delete, get, post
from core.outputs import Fields, answer, texts

ProjectAnswer = answer("Project", project=ProjectOutput(), **texts("url"))


def _with_url(project: Project) -> Fields:
    return {"project": project, "url": reverse("graph", query={"project": str(project.id)})}


@get("List projects", gives=answer("ProjectList", projects=ProjectOutput(many=True)))
def project_list(request: Request) -> Fields:
    return {"projects": Project.objects.all()}


@post("Add a folder or a graph.json", ProjectPayload, ProjectAnswer, status=202)
def add(request: Request, **body: Any) -> Fields:
    return _with_url(async_to_sync(to_the_end)(services.project_add(**body)))


@get("Read a project", gives=ProjectAnswer)
def project_detail(request: Request, project_id: UUID) -> Fields:
    return _with_url(project_by_id(project_id))


@delete("Remove our copy of a project's graph")
def remove(request: Request, project_id: UUID) -> None:
    async_to_sync(to_the_end)(services.project_remove(project_id=project_id))


@post("Build it again", gives=ProjectAnswer, status=202)
def rebuild(request: Request, project_id: UUID) -> Fields:
    return _with_url(async_to_sync(to_the_end)(services.project_rebuild(project_id=project_id)))


@post("Cancel its build", gives=ProjectAnswer)
def cancel(request: Request, project_id: UUID) -> Fields:
    return _with_url(async_to_sync(to_the_end)(services.project_cancel(project_id=project_id)))
