"""Text that the operator will paste into an agent by hand, where no driver can make it safe."""

import re

from agents.hermes.prompts import defused

# Pasted into Claude Code, "@path" would send that file. An address such as a@b.org has a letter before the sign.
_MENTION = re.compile(r"(?<!\S)@(?=\S)")


def inert(text: str) -> str:
    """Pasted into either agent, it brings in no file."""
    return _MENTION.sub("@ ", defused(text))
