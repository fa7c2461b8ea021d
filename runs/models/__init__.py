from runs.models.autopilot import Autopilot, Consent
from runs.models.run import Foundation, Run, Spent

__all__ = ["Autopilot", "Consent", "Foundation", "Run", "Spent"]
