import re

from agents.events import TurnSpec

# Hermes replaces each of these with what it names, such as a file's content.
_REFERENCE = re.compile(r"@(?=(?:file|folder|git|url):|(?:diff|staged)\b)")


def defused(text: str) -> str:
    return _REFERENCE.sub("@ ", text)


def prompt_text(spec: TurnSpec) -> str:
    prompt = defused(spec.prompt) if spec.composed else spec.prompt
    return f"{defused(spec.context)}\n\n{prompt}" if spec.context else prompt
