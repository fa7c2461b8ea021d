from runs.models.autopilot import Autopilot, Consent
from runs.models.past_cost import PastCost
from runs.models.run import Run

__all__ = ["Autopilot", "Consent", "PastCost", "Run"]
