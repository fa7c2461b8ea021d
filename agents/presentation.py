"""All that differs between the two agents' pages."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Presentation:
    slug: str
    name: str
    terminal_command: str
    planning_address: str


HERMES = Presentation(
    slug="hermes",
    name="Hermes",
    terminal_command="hermes",
    planning_address="Hermes, help me plan a mission for Mission Control.",
)
CLAUDE_CODE = Presentation(
    slug="claude-code",
    name="Claude Code",
    terminal_command="claude",
    planning_address="Claude Code, help me plan a mission for Mission Control.",
)

AGENTS = {agent.slug: agent for agent in (HERMES, CLAUDE_CODE)}
DEFAULT_AGENT = HERMES


class AgentConverter:
    """Turns `<agent:agent>` in a URL into its presentation record."""

    regex = "|".join(AGENTS)

    def to_python(self, value: str) -> Presentation:
        return AGENTS[value]

    def to_url(self, value: Presentation) -> str:
        return value.slug
