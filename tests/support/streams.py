import json
from collections import namedtuple

Event = namedtuple("Event", "id name data")


class TurnStream:
    """A turn's server-sent events, read as far as a test asks."""

    _opened = []

    @classmethod
    def close_all(cls):
        """Left to the garbage collector, a half-read stream can be closed inside httpcore's own lock, and deadlock."""
        while cls._opened:
            stream = cls._opened.pop()
            stream._coming.close()
            stream.hang_up()

    def __init__(self, client, method, url, **request):
        self._client = client
        self.response = client.send(client.build_request(method, url, **request), stream=True)
        assert self.response.status_code == 200, self.response.read()
        assert self.response.headers["content-type"].startswith("text/event-stream")
        self.events, self._comments = [], 0
        self._coming = self._read()
        self._opened.append(self)

    def _read(self):
        fields = {}
        for line in self.response.iter_lines():
            name, _, value = line.partition(": ")
            if name:
                fields[name] = value
            elif value:
                self._comments += 1
                yield Event(0, "comment", {})
            elif fields:
                self.events.append(Event(int(fields["id"]), fields["event"], json.loads(fields["data"])))
                fields = {}
                yield self.events[-1]

    def coming(self):
        return self._coming

    def until(self, kind):
        """Reads on to the next `info` of this kind, and gives its data."""
        found = next((event.data for event in self._coming if event.data.get("kind") == kind), None)
        assert found, f"no {kind} in {self.events}"
        return found

    def until_text(self, text):
        assert any(text in self.reply for _ in self._coming), self.events
        return self

    def until_comments(self, count):
        """Reads on until this many more have come."""
        count += self._comments
        assert any(self._comments == count for _ in self._coming), self.events

    def finish(self):
        """Reads to the end, and checks what every stream promises."""
        list(self._coming)
        ids = [event.id for event in self.events]
        assert ids == sorted(set(ids))
        assert [event for event in self.events if event.name in ("done", "error")] == self.events[-1:]
        return self

    def hang_up(self):
        self.response.close()

    def post(self, action, **body):
        return self._client.post(f"{self.url}/{action}", json=body)

    def infos(self, kind):
        return [event.data for event in self.events if event.data.get("kind") == kind]

    @property
    def start(self):
        return self.events[0].data if self.events else self.until("start")

    @property
    def url(self):
        return f"/__hermes_chat/turns/{self.start['turnId']}"

    @property
    def reply(self):
        pieces = []
        for event in self.events:
            if event.name == "chunk":
                pieces.append(event.data["text"])
            elif event.data.get("kind") == "reset":
                pieces = ["".join(pieces)[: -event.data["discard"]]]
        return "".join(pieces)

    @property
    def ending(self):
        return self.finish().events[-1].data

    @property
    def outcome(self):
        """`done`, or the error's code."""
        return self.ending.get("code", "done")

    @property
    def session_id(self):
        return self.ending["sessionId"]
