"""What the operator's answer to an approval or a question amounts to."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.events import Answer
from chat.turns.wire import Data
from core.errors import InvalidPayload, WrongState
from core.redaction import hide_our_tokens


class NotWaiting(WrongState):
    def __init__(self) -> None:
        super().__init__("That request no longer waits for an answer; look at it again.")


@dataclass(frozen=True)
class Response:
    request_id: str
    allow: bool | None = None
    text: str | None = None
    choices: Sequence[str] = ()
    always: bool = False
    # With `always`, the rule covers every command that starts with the same words.
    first_words: bool = False

    @property
    def answer(self) -> Answer:
        return tuple(map(hide_our_tokens, filter(None, (*self.choices, self.text))))

    def outcome_of(self, asked: Data) -> str:
        """It refuses a response that does not fit what was asked."""
        is_approval = asked["kind"] == "approval"
        if self.always and not (is_approval and self.allow):
            raise InvalidPayload.for_fields({"always": "Only an approval that you allow can be allowed always."})
        if self.first_words and not (self.always and "firstWords" in asked):
            raise InvalidPayload.for_fields({"firstWords": "Give this with always, for a request that has them."})
        if is_approval:
            if self.allow is None:
                raise InvalidPayload.for_fields({"allow": "Answer an approval with true or false."})
            return "allowed" if self.allow else "denied"
        if not self.answer and self.allow is not False:
            raise InvalidPayload.for_fields({"text": "Choose something, or answer in your own words."})
        if len(self.answer) > 1 and not asked.get("multiple"):
            raise InvalidPayload.for_fields({"choices": "This question takes one answer."})
        return "answered" if self.answer else "skipped"
