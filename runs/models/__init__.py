from runs.models.autopilot import Autopilot, Consent
from runs.models.past_cost import PastCost
from runs.models.run import Foundation, Run, Spent

__all__ = ["Autopilot", "Consent", "Foundation", "PastCost", "Run", "Spent"]
