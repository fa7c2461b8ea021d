from runs.models.accepted_check import AcceptedCheck
from runs.models.autopilot import Autopilot, Consent
from runs.models.branch import MissionBranch
from runs.models.brought import Brought
from runs.models.past_cost import PastCost
from runs.models.run import Run
from runs.models.task import Task

__all__ = ["AcceptedCheck", "Autopilot", "Brought", "Consent", "MissionBranch", "PastCost", "Run", "Task"]
