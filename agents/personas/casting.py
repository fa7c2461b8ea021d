"""Gives a persona to an agent."""

from agents.drivers import driver_of
from agents.payloads import ModelPayload
from agents.personas.library import library
from agents.personas.persona import Casting
from core.errors import InvalidPayload, NotFound


def casting_of(persona_id: str, *, agent: str, field: str = "persona") -> Casting | None:
    """`None` for an empty id. It reads the disk."""
    if not persona_id:
        return None
    try:
        persona = library().get(persona_id).persona
    except NotFound as refusal:
        raise InvalidPayload.for_fields({field: refusal.message}) from None
    # Whatever its tools are, it must be able to ask the operator a question.
    tools = dict.fromkeys((*persona.tools, "clarify") if persona.tools else ())
    wanted = {"model": persona.model, "provider": persona.provider, "toolsets": ",".join(tools)}
    # A persona names its model as Hermes does, so that is of no use to an agent that takes no provider.
    defaults, problems = ModelPayload.check(wanted if "provider" in driver_of(agent).takes else {})
    for name, problem in problems.items():
        raise InvalidPayload.for_fields({field: f"The {name} of {persona} cannot be used. {problem}"})
    chosen = {name: value for name, value in defaults.items() if value}
    return Casting(id=persona.id, name=str(persona), instructions=persona.instructions, defaults=chosen)
