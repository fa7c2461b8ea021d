from rest_framework import fields

from core.outputs import Output
from inbox.models import Destination


class DestinationOutput(Output):
    id = fields.IntegerField()
    service = fields.CharField()
    ok = fields.SerializerMethodField()
    failedAt = fields.DateTimeField(source="failed_at", allow_null=True)

    def get_ok(self, destination: Destination) -> bool:
        return destination.failed_at is None
