from core.payloads import LocalPath, Payload, Text


class ProjectPayload(Payload):
    path = LocalPath()
    name = Text(max_length=80, allow_blank=True, default="")

    def validate_name(self, name: str) -> str:
        return " ".join(name.split())
