from uuid import UUID

from asgiref.sync import async_to_sync
from rest_framework import fields, serializers
from rest_framework.request import Request

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import delete, post
from core.outputs import Fields, answer, texts
from core.payloads import LONGEST_PATH, Payload, Text
from runs import selectors
from runs.actions.choosing import app_command_remember
from runs.limits import RUN_LIMITS
from runs.trying import opening
from runs.trying.apps import APPS, app_start
from runs.trying.commands import COMMANDS, command_try


class TryPayload(Payload):
    command = Text(max_length=RUN_LIMITS.command)


class AppPayload(Payload):
    command = Text(max_length=RUN_LIMITS.command, allow_blank=True, default="")


class OpenPayload(Payload):
    path = Text(max_length=LONGEST_PATH, allow_blank=True, trim_whitespace=False, default="")
    way = serializers.ChoiceField(opening.WAYS, default=opening.IN_PROGRAM)


@post("Run a command on a run's result", TryPayload, answer("Tried", passed=fields.BooleanField(), **texts("output")))
def try_command(request: Request, run_id: UUID, command: str) -> Fields:
    console = async_to_sync(to_the_end)(command_try(run_id=run_id, command=command))
    return {"passed": console.passed, "output": console.output}


@delete("Stop that command")
def stop_command(request: Request, run_id: UUID) -> None:
    async_to_sync(to_the_end)(COMMANDS.cancel(selectors.run(run_id).id))


@post("Start a run's result as an app", AppPayload, answer("App", **texts("url")))
def start_app(request: Request, run_id: UUID, command: str) -> Fields:
    app = async_to_sync(to_the_end)(app_start(run_id=run_id, command=command, our_host=request.headers["Host"]))
    if not (run := selectors.run(run_id)).task_id:
        app_command_remember(mission_id=run.mission_id, command=command, caller=caller_of(request))
    return {"url": app.url}


@delete("Stop that app")
def stop_app(request: Request, run_id: UUID) -> None:
    async_to_sync(to_the_end)(APPS.cancel(selectors.run(run_id).id))


@post("Open a run's folder or one of its files on this computer", OpenPayload)
def open_files(request: Request, run_id: UUID, path: str, way: str) -> None:
    opening.files_open(selectors.run(run_id), path=path, way=way)
