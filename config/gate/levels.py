"""The routes that need less than the default: the operator to read, and admin mode too to write."""

import re

from agents.presentation import AgentConverter

_PAGE = rf"/agents/(?:{AgentConverter.regex})"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# Anyone on this machine may read these.
LOCAL = _any_of(
    r"/",
    r"/static/.+",
    rf"{_PAGE}(?:/archive|/mission|/editor|/overview)?",
    # A locked browser gets this page with nothing of the operator's in it.
    r"/knowledge-graph",
    r"/__live",
    r"/__hermes_status",
    r"/__openapi\.json",
    r"/__hermes_missions(?:/goal)?",
    # These two check a credential of their own.
    r"/unlock",
    r"/__token",
)

# With `demo=1` these show only samples, so anyone on this machine may read them too.
DEMO = _any_of(
    rf"{_PAGE}/(?:chat|ask|mission/editor|today|tasks|autopilot|branch|run|runs/[0-9a-f-]+)",
    rf"{_PAGE}/personas(?:/editor)?",
    rf"{_PAGE}/documents(?:/[\w-]+)?",
    r"/__hermes_missions/(?:export|calendar)",
    r"/previews/[\w-]+/(?:file|frame)",
)

# An agent token may write to these.
AGENT_SCOPE = re.compile(r"/__hermes_missions/(?:preview|report)")
