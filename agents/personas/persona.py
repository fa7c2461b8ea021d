from dataclasses import dataclass
from typing import TypedDict


@dataclass(frozen=True)
class Persona:
    """A role for an agent to take. Its id is its file's name."""

    id: str = ""
    name: str = ""
    job: str = ""
    description: str = ""
    provider: str = ""
    model: str = ""
    tone: str = ""
    system_prompt: str = ""
    skills: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    summon_phrases: tuple[str, ...] = ()
    # A digest of the file as it was read.
    version: str = ""

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def instructions(self) -> str:
        lines = [
            f"In this conversation you act as {self}.",
            self.job and f"Your job: {self.job}",
            self.tone and f"Your tone: {self.tone}",
            ", ".join(self.skills) and f"Use these skills where you have them and they help: {', '.join(self.skills)}",
        ]
        return "\n\n".join(filter(None, ("\n".join(filter(None, lines)), self.system_prompt or self.description)))


class Casting(TypedDict):
    """What is stored of a persona that was chosen, so that a later edit of its file changes no work under way."""

    id: str
    name: str
    instructions: str
    # By the name of a turn's field, for those that its agent takes.
    defaults: dict[str, str]
