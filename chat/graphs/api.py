from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from chat.graphs import services
from chat.graphs.payloads import ProjectPayload
from chat.graphs.selectors import project_by_id
from chat.models import Project
from core.background import to_the_end


def project_json(project: Project) -> dict[str, Any]:
    progress = services.progress_of(project)
    return {
        **{name: getattr(project, name) for name in ("id", "name", "path", "state", "problem")},
        "nodeCount": project.node_count,
        "edgeCount": project.edge_count,
        "communityCount": project.community_count,
        "extractedCount": project.extracted_count,
        "droppedLinkCount": project.dropped_link_count,
        "sourceGone": project.source_is_gone,
        "progress": progress.stage if progress else None,
    }


def project_response(project: Project, code: int = status.HTTP_200_OK) -> Response:
    url = reverse("graph", query={"project": str(project.id)})
    return Response({"ok": True, "project": project_json(project), "url": url}, code)


class ProjectListView(APIView):
    def get(self, request: Request) -> Response:
        return Response({"ok": True, "projects": list(map(project_json, Project.objects.all()))})

    def post(self, request: Request) -> Response:
        adding = services.project_add(**ProjectPayload.clean(request.data))
        return project_response(async_to_sync(to_the_end)(adding), status.HTTP_202_ACCEPTED)


class ProjectView(APIView):
    def get(self, request: Request, project_id: UUID) -> Response:
        return project_response(project_by_id(project_id))

    def delete(self, request: Request, project_id: UUID) -> Response:
        async_to_sync(to_the_end)(services.project_remove(project_id=project_id))
        return Response({"ok": True})


class RebuildView(APIView):
    def post(self, request: Request, project_id: UUID) -> Response:
        project = async_to_sync(to_the_end)(services.project_rebuild(project_id=project_id))
        return project_response(project, status.HTTP_202_ACCEPTED)


class CancelView(APIView):
    def post(self, request: Request, project_id: UUID) -> Response:
        return project_response(async_to_sync(to_the_end)(services.project_cancel(project_id=project_id)))
