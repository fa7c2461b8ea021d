from rest_framework import fields

from chat.graphs.services import BUILDS
from chat.models import Project
from core.outputs import Output


class ProjectOutput(Output):
    id = fields.UUIDField()
    name, path, problem = fields.CharField(), fields.CharField(), fields.CharField()
    state = fields.ChoiceField(Project.State.values)
    nodeCount = fields.IntegerField(source="node_count")
    edgeCount = fields.IntegerField(source="edge_count")
    communityCount = fields.IntegerField(source="community_count")
    extractedCount = fields.IntegerField(source="extracted_count")
    droppedLinkCount = fields.IntegerField(source="dropped_link_count")
    sourceGone = fields.BooleanField(source="source_is_gone")
    progress = fields.SerializerMethodField()

    def get_progress(self, project: Project) -> str | None:
        return progress.stage if (progress := BUILDS.get(project.id)) else None
