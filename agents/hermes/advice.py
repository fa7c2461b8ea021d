"""Hermes words its advice for its own terminal and app, and some of that cannot be followed here."""

import re

_PROVIDERS_WORDS = "Provider said:"
_ONLY_IN_HERMES = re.compile(r"(?<!\S)/(?:retry|model|logs|stop)(?![\w/-])|Settings → ")


def without_terminal_advice(text: str) -> str:
    """The provider's own words stay as they are."""
    own, mark, providers = text.partition(_PROVIDERS_WORDS)
    sentences = re.split(r"(?<=\.)(?=\s)", own.replace("send /stop", "press Stop"))
    kept = "".join(sentence for sentence in sentences if not _ONLY_IN_HERMES.search(sentence))
    # Advice that is of no use is better than losing the cause with it.
    return (kept + mark + providers).strip() or text
