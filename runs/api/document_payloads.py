from core.payloads import Flag, PageQuery, Payload, Text


class SearchQuery(PageQuery):
    q = Text(default="", allow_blank=True, max_length=200)


class IdPayload(Payload):
    id = Text(max_length=16_384, trim_whitespace=False)


class EmptyPayload(Payload):
    confirm = Flag(default=False)
