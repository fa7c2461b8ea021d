"""A turn's events, folded into what a page shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from chat.models import Entry, Turn

Data = dict[str, Any]


@dataclass
class Transcript:
    reply: str = ""
    reasoning: str = ""
    notices: list[str] = field(default_factory=list)
    # Says what of the operator's message never reached the model.
    unread: str = ""
    tools: dict[str, Data] = field(default_factory=dict)
    # Approvals and questions. One with no `outcome` still waits.
    requests: dict[str, Data] = field(default_factory=dict)
    usage: Data = field(default_factory=dict)
    error: Data = field(default_factory=dict)
    is_over: bool = False

    @classmethod
    def of(cls, turn: Turn) -> "Transcript":
        return cls().add(turn.entries.all()) if turn.is_running else cls(reply=turn.reply, **turn.details)

    @property
    def details(self) -> Data:
        return {name: value for name, value in vars(self).items() if value and name != "reply"}

    @property
    def waiting(self) -> list[Data]:
        return [] if self.is_over else [request for request in self.requests.values() if "outcome" not in request]

    @property
    def answered(self) -> list[Data]:
        return [request for request in self.requests.values() if self.is_over or "outcome" in request]

    @property
    def activity(self) -> str:
        running = [tool["tool"] for tool in self.tools.values() if tool["state"] == "running"]
        return f"Using {running[-1]}" if running else "Working"

    def add(self, entries: Iterable[Entry]) -> "Transcript":
        chunks = [self.reply]
        for entry in entries:
            if entry.name == "chunk":
                chunks.append(entry.data["text"])
            elif entry.data.get("kind") == "reset":
                chunks = ["".join(chunks)[: -entry.data["discard"]]]
            elif entry.is_last:
                self.is_over, self.usage = True, entry.data.get("usage", {})
                self.error = entry.data if entry.name == "error" else {}
            else:
                self._add_info(entry.data)
        self.reply = "".join(chunks)
        return self

    def _add_info(self, info: Data) -> None:
        match info["kind"]:
            case "reasoning":
                self.reasoning += info["message"]
            case "notice" if info.get("reason") == "undelivered":
                self.unread = info["message"]
            case "notice":
                self.notices.append(info["message"])
            case "tool":
                self.tools[info["toolId"]] = info
                if self.reasoning and not self.reasoning.endswith("\n\n"):
                    self.reasoning += "\n\n"
            case "approval" | "question":
                self.requests[info["requestId"]] = info
            case "answered":
                answer = {"outcome": info["outcome"], "answer": info.get("text", "")}
                self.requests[info["requestId"]] = self.requests[info["requestId"]] | answer
