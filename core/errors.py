"""The base of every error that a caller is told about, and the errors that all apps share."""

from collections.abc import Mapping, Sequence

OUR_FAULT = "Mission Control hit a fault of its own; its terminal has the details."


class Refusal(Exception):
    """A request that was not carried out. The message is one sentence that says what to do."""

    code: str
    status: int

    def __init__(self, message: str, *, fields: Mapping[str, str] | None = None, files: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.fields = dict(fields or {})
        self.files = list(files)


class InvalidPayload(Refusal):
    code, status = "invalid_payload", 400

    @classmethod
    def for_fields(cls, fields: Mapping[str, str]) -> "InvalidPayload":
        name, problem = next(iter(fields.items()))
        others = f" and {len(fields) - 1} more" if len(fields) > 1 else ""
        return cls(f"Fix {name}{others}: {problem}", fields=fields)


class NotFound(Refusal):
    code, status = "not_found", 404


class WrongState(Refusal):
    code, status = "wrong_state", 409


class Conflict(Refusal):
    code, status = "conflict", 409


class WriteFailed(Refusal):
    code, status = "write_failed", 507


class Busy(Refusal):
    code, status = "busy", 409


class MethodNotAllowed(Refusal):
    code, status = "method_not_allowed", 405

    def __init__(self, allowed: str) -> None:
        super().__init__(f"Use one of this route's methods: {allowed}.")
        self.allowed = allowed
