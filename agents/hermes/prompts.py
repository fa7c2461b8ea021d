import re

from agents.events import TurnSpec

# These mark our hidden context in Hermes's own record, so that it is never shown as the operator's words.
CONTEXT_START, CONTEXT_END = "<mission-control-context>", "</mission-control-context>"

# Hermes replaces each of these with what it names, such as a file's content.
_REFERENCE = re.compile(r"@(?=(?:file|folder|git|url):|(?:diff|staged)\b)")


def defused(text: str) -> str:
    return _REFERENCE.sub("@ ", text)


def prompt_text(spec: TurnSpec) -> str:
    prompt = defused(spec.prompt) if spec.composed else spec.prompt
    context = defused(spec.context).replace(CONTEXT_END, CONTEXT_END.replace("/", "/ "))
    return f"{CONTEXT_START}\n{context}\n{CONTEXT_END}\n\n{prompt}" if context else prompt
