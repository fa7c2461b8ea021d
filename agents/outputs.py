from rest_framework.serializers import BooleanField, CharField, ChoiceField, ListField

from agents.driver import Readiness
from core.outputs import output, texts


class AgentName(CharField):
    """An agent's slug as it was stored, which may be one that this version does not know."""


HealthOutput = output(
    "Health",
    installed=BooleanField(),
    ready=BooleanField(),
    state=ChoiceField(Readiness.values),
    **texts("problem", "fix", "version", "model", "note", "profile", allow_null=True),
    losses=ListField(child=CharField()),
)
