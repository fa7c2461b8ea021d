from typing import Any

from rest_framework.fields import CharField, ListField
from rest_framework.request import Request

from agents.personas import payloads, services
from agents.personas.library import library
from core.endpoints import get, post
from core.outputs import Fields, answer, output, texts

PersonaOutput = output(
    "Persona",
    **texts("id", "job", "description", "version"),
    name=CharField(source="*"),
    model=output("PersonaModel", provider=CharField(), name=CharField(source="model"))(source="*"),
    behavior=output("Behavior", **texts("tone", "system_prompt"))(source="*"),
    **{name: ListField(child=CharField()) for name in ("skills", "tools", "summon_phrases")},
)
PersonaAnswer = answer("Persona", persona=PersonaOutput())
PantheonAnswer = answer("Pantheon", personas=PersonaOutput(many=True), warnings=ListField(child=CharField()))


@get("List the personas", gives=PantheonAnswer)
def read(request: Request) -> Fields:
    found = library()
    return {"personas": found.personas, "warnings": found.warnings}


@post("Create or change a persona", payloads.PersonaPayload, PersonaAnswer)
def save(request: Request, **fields: Any) -> Fields:
    return {"persona": services.persona_save(**fields)}


@post("Copy a persona", payloads.PersonaRefPayload, PersonaAnswer)
def copy(request: Request, persona_id: str) -> Fields:
    return {"persona": services.persona_copy(persona_id=persona_id)}


@post("Add one of the starter personas", payloads.StarterPayload, PersonaAnswer)
def add_starter(request: Request, starter_id: str) -> Fields:
    return {"persona": services.starter_add(starter_id=starter_id)}


@post("Delete a persona", payloads.PersonaRefPayload)
def delete(request: Request, persona_id: str) -> None:
    services.persona_delete(persona_id=persona_id)
