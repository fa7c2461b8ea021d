from rest_framework.serializers import CharField, DateTimeField, IntegerField, SerializerMethodField, UUIDField

from core.outputs import Output, TextOrNull
from previews.names import file_url, readable
from runs.documents.document import Document


class ReadablePath(CharField):
    def to_representation(self, value: str) -> str:
        return readable(value)


class DocumentOutput(Output):
    path = ReadablePath()
    modifiedAt = DateTimeField(source="modified_at")
    download = SerializerMethodField()

    def get_download(self, document: Document) -> str:
        return file_url(None, "preview-file", document.source, document.path)


class FolderDocumentOutput(DocumentOutput):
    id = CharField()
    size = IntegerField()


class DeliveredDocumentOutput(DocumentOutput):
    runId = UUIDField(source="run.id")
    missionId = TextOrNull(source="run.mission_id")
    goalId = TextOrNull(source="run.goal_id")
    taskId = UUIDField(source="run.task_id", allow_null=True)


class TrashedFileOutput(Output):
    id = CharField()
    path = ReadablePath()
    size = IntegerField()
    deletedAt = DateTimeField(source="deleted_at")
