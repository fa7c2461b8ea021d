"""All that differs between the two agents' pages."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Presentation:
    slug: str
    name: str
    terminal_command: str
    install_command: str
    login_command: str
    # Registers our MCP server, given its `program` and one `variable`.
    connect_command: str
    # The pages, beside Overview, that show the agent's own files: each label and route.
    state_pages: tuple[tuple[str, str], ...]
    # How to get a first skill.
    skills_hint: str

    @property
    def is_known(self) -> bool:
        return self.slug in AGENTS


HERMES = Presentation(
    slug="hermes",
    name="Hermes",
    terminal_command="hermes",
    install_command="curl -fsSL https://hermes-agent.nousresearch.com/install.sh | bash",
    login_command="hermes model",
    connect_command="hermes mcp add mission-control --command {program} --env {variable} --args mcp",
    state_pages=(("Sessions", "sessions"), ("Memory", "memory"), ("Skills", "skills")),
    skills_hint="Find some with `hermes skills browse`.",
)
CLAUDE_CODE = Presentation(
    slug="claude-code",
    name="Claude Code",
    terminal_command="claude",
    install_command="npm install -g @anthropic-ai/claude-code",
    login_command="claude auth login",
    connect_command="claude mcp add --scope user mission-control --env {variable} -- {program} mcp",
    state_pages=(("Memory", "memory"), ("Skills", "skills")),
    skills_hint="Each is a folder in `~/.claude/skills` that holds a `SKILL.md`.",
)

AGENTS = {agent.slug: agent for agent in (HERMES, CLAUDE_CODE)}
DEFAULT_AGENT = HERMES


def presentation_of(slug: str) -> Presentation:
    """For a stored record, which a later version may have written with an agent that this one does not know."""
    return AGENTS.get(slug) or replace(DEFAULT_AGENT, slug=slug, name=slug)


class AgentConverter:
    """Turns `<agent:agent>` in a URL into its presentation record."""

    regex = "|".join(AGENTS)

    def to_python(self, value: str) -> Presentation:
        return AGENTS[value]

    def to_url(self, value: Presentation) -> str:
        return value.slug if value.is_known else DEFAULT_AGENT.slug
