from missions.models.activity import Activity, Source
from missions.models.mirror import GoalRow, MissionRow
from missions.models.planning import Draft, Planning
from missions.models.reports import Report

__all__ = ["Activity", "Draft", "GoalRow", "MissionRow", "Planning", "Report", "Source"]
