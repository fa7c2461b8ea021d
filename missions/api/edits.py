from typing import Any

from django.http import HttpResponse
from rest_framework.request import Request

from core.caller import caller_of
from core.endpoints import get, post
from core.outputs import Answer, Fields
from missions import export, selectors
from missions.api import payloads
from missions.api.outputs import MissionAnswer
from missions.plans.editing import editable, version_of
from missions.services import edits
from missions.work import work_on


class EditableAnswer(Answer, payloads.EditPayload):
    """What is read here can be changed and sent back."""


@get("Read what can be edited", payloads.MissionPayload, EditableAnswer)
def read_editable(request: Request, mission_id: str | None) -> Fields:
    mission = selectors.store_for(caller_of(request)).mission(mission_id)
    return {"mission_id": mission.id, "version": version_of(mission), **editable(mission)}


@post("Edit a mission", payloads.EditPayload, MissionAnswer)
def edit(request: Request, **body: Any) -> Fields:
    return {"mission": edits.mission_edit(**body, caller=caller_of(request))}


@post("Set a goal's notes", payloads.NotesPayload, MissionAnswer)
def notes(request: Request, **body: Any) -> Fields:
    return {"mission": edits.goal_note(**body, caller=caller_of(request))}


@post("Say whether the outcome was achieved", payloads.VerdictPayload, MissionAnswer)
def verdict(request: Request, **body: Any) -> Fields:
    return {"mission": edits.mission_judge(**body, caller=caller_of(request))}


@post("Withdraw the verdict", payloads.MissionPayload, MissionAnswer)
def withdraw_verdict(request: Request, **body: Any) -> Fields:
    return {"mission": edits.verdict_withdraw(**body, caller=caller_of(request))}


@post("Set a mission's facts", payloads.FactsPayload, MissionAnswer)
def facts(request: Request, **body: Any) -> Fields:
    return {"mission": edits.facts_set(**body, caller=caller_of(request))}


@post("Say where the measure stands", payloads.CurrentPayload, MissionAnswer)
def measure(request: Request, **body: Any) -> Fields:
    return {"mission": edits.measure_set(**body, caller=caller_of(request))}


@post("Delete an archived mission", payloads.DeletePayload)
def delete_mission(request: Request, mission_id: str, confirm: object, runs: bool) -> None:
    edits.mission_delete(mission_id=mission_id, confirmed=confirm is True, with_runs=runs, caller=caller_of(request))


@get("Export a mission", payloads.ExportQuery, gives=None, answer_types=("text/markdown", "application/json"))
def export_mission(request: Request, mission_id: str | None, format: str) -> HttpResponse:
    mission = selectors.store_for(caller_of(request)).mission(mission_id)
    return export.FORMATS[format](mission, work_on(mission, caller_of(request)))
