"""What the operator has allowed beforehand, so that an agent's approval needs no answer from them.

The rules are ours, and never reach an agent's own settings: it still asks each time, and we answer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

from django.conf import settings

from chat.models import Conversation, Rule
from chat.turns.wire import Data
from core import live
from core.errors import NotFound

# Each run has another copy, so a rule names the working folder by this.
HERE = "(its folder)"


@dataclass
class Allowance:
    """What one turn may do on top of the rules."""

    commands: Sequence[str] = ()
    # Approvals that were given after their turn had ended. Each is good for one call.
    granted: list[Data] = field(default_factory=list)

    def take(self, asked: Data) -> bool:
        if asked.get("language") == "bash" and asked["message"] in self.commands:
            return True
        same = [one for one in self.granted if (one["tool"], one["message"]) == (asked["tool"], asked["message"])]
        if same:
            self.granted.remove(same[0])
        return bool(same)


def is_always_allowed(conversation: Conversation, asked: Data) -> bool:
    if asked["kind"] != "approval":
        return False
    covers = [_covered(asked), *([_covered_by_start(asked)] if "firstWords" in asked else [])]
    return any(Rule.objects.filter(**_rule_for(conversation, asked, one)).exists() for one in covers)


def rule_add(*, conversation: Conversation, asked: Data, by_start: bool = False) -> None:
    """With `by_start`, it covers every command that has the same first words."""
    rule = _rule_for(conversation, asked, _covered_by_start(asked) if by_start else _covered(asked))
    if not Rule.objects.filter(**rule).exists():
        Rule.objects.create(**rule)
    live.changes.ring()


def rule_remove(*, rule_id: UUID) -> None:
    if not Rule.objects.filter(pk=rule_id).delete()[0]:
        raise NotFound("There is no rule with that id; /__hermes_rules lists them.")
    live.changes.ring()


def _covered(asked: Data) -> str:
    # The prefix keeps a whole input apart from a wider cover that happens to have the same words.
    return f"for {asked['covers']}" if "covers" in asked else f"exactly: {asked['message']}"


def _covered_by_start(asked: Data) -> str:
    return f"starting: {asked['firstWords']} …"


def _rule_for(conversation: Conversation, asked: Data, covers: str) -> dict[str, str]:
    if HERE in covers:
        covers = f"literally {covers}"
    else:
        covers = re.sub(rf"(?<![^\s'\"=]){re.escape(conversation.workspace)}(?![^/\s'\"])", HERE, covers)
    is_in_a_copy = Path(conversation.workspace).is_relative_to(settings.STATE_DIR.resolve())
    where = {"scope": conversation.rule_scope, "folder": "" if is_in_a_copy else conversation.workspace}
    return {**where, "agent": conversation.agent, "tool": asked["tool"], "covers": covers}
