from collections.abc import Callable, Coroutine
from typing import Any
from uuid import UUID

from asgiref.sync import async_to_sync
from django.http import HttpResponseBase
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response

from core.background import to_the_end
from core.caller import caller_of
from core.endpoints import delete, get, post
from core.outputs import Fields, answer, texts
from core.payloads import Payload
from missions.selectors import store_for
from previews.downloads import download
from previews.kinds import BYTES
from previews.names import path_in
from previews.reading.text import text_of
from runs import selectors
from runs.actions import accepting, commenting, deleting, finishing, learning, steering, taking_back, updating
from runs.actions.refreshing import run_refresh
from runs.actions.starting import run_start, runnable
from runs.api import payloads
from runs.api.outputs import ContractOutput, RunOutput
from runs.assignments.contract import drafted_by, proposed
from runs.documents.lookup import version_with
from runs.models import Run
from runs.places.space import space_free

Service = Callable[..., Coroutine[Any, Any, Run]]

ACTIONS: dict[str, tuple[Service, type[Payload] | None]] = {
    "pause": (steering.run_pause, None),
    "resume": (steering.run_resume, None),
    "stop": (taking_back.run_stop, payloads.ConfirmPayload),
    "update": (updating.run_update, None),
    "reject": (taking_back.run_reject, payloads.RejectPayload),
    "undo": (taking_back.run_undo, payloads.ConfirmPayload),
    "comment": (commenting.run_comment, payloads.CommentPayload),
    "remove-comment": (commenting.run_comment_remove, payloads.CommentRefPayload),
    "send-back": (commenting.run_send_back, payloads.SendBackPayload),
    "edit": (finishing.run_edit, payloads.FileEditPayload),
    "recheck": (finishing.run_recheck, None),
    "settle": (finishing.run_settle, payloads.SettlePayload),
    "tick-file": (finishing.run_tick_file, payloads.TickFilePayload),
    "examine": (learning.run_examine, None),
    "keep-check": (learning.run_keep_check, payloads.FindingRefPayload),
    "remember": (learning.run_remember, payloads.MessagePayload),
    "correct": (steering.run_correct, payloads.CommandsPayload),
    "allow": (steering.run_allow_folder, payloads.AllowPayload),
    "bring": (steering.run_bring, payloads.BringPayload),
    "wake": (steering.run_wake, None),
    "check": (steering.run_declare_done, None),
    "answer": (steering.run_answer, payloads.RunAnswerPayload),
    "message": (steering.run_message, payloads.RunMessagePayload),
    "subgoal": (steering.run_subgoal_add, payloads.SubgoalPayload),
    "remove-subgoal": (steering.run_subgoal_remove, payloads.SubgoalPayload),
}
RunAnswer = answer("Run", run=RunOutput(), **texts("url"))
ContractAnswer = answer("Contract", contract=ContractOutput())


def with_url(run: Run) -> Fields:
    return {"run": run, "url": reverse("run", args=[run.presentation, run.id])}


@get("List runs, newest first", payloads.RunListQuery, answer("RunList", runs=RunOutput(many=True)))
def run_list(request: Request, open: bool, limit: int, offset: int) -> Fields:
    runs = (selectors.open_runs().defer(None) if open else Run.objects).select_related("conversation")
    return {"runs": runs[offset : offset + limit]}


@post("Start a run", payloads.RunPayload, RunAnswer, status=201, refuses=(503,))
def start(request: Request, **body: Any) -> Fields:
    return with_url(async_to_sync(to_the_end)(run_start(**body, caller=caller_of(request))))


@get("Read a run", gives=RunAnswer)
def run_detail(request: Request, run_id: UUID) -> Fields:
    return with_url(selectors.run(run_id))


@delete("Remove a run that is over")
def run_delete(request: Request, run_id: UUID) -> None:
    async_to_sync(to_the_end)(deleting.run_delete(run_id=run_id, caller=caller_of(request)))


@get("Download a file as the run left it", payloads.FileQuery, gives=None, answer_types=(BYTES,))
def run_file(request: Request, run_id: UUID, version: str) -> HttpResponseBase:
    path = path_in(request)
    return download(request, version_with(caller_of(request), run_id, path, version), path)


@get("Read a file's text", payloads.FileQuery, answer("Text", **texts("text", "version")), refuses=(409,))
def run_text(request: Request, run_id: UUID, version: str) -> Fields:
    path = path_in(request)
    source = version_with(caller_of(request), run_id, path, version)
    return {"text": async_to_sync(text_of)(source, path), "version": source.version(path)}


@post("Replace the file at ?path= with your own", gives=RunAnswer, upload_types=("*/*",))
def upload(request: Request, run_id: UUID) -> Fields:
    work = finishing.run_upload(
        run_id=run_id, path=path_in(request), content=request.read(), caller=caller_of(request)
    )
    return with_url(async_to_sync(to_the_end)(work))


@post("Accept a run", payloads.AcceptPayload, RunAnswer, other_statuses=(202,))
def accept(request: Request, **arguments: Any) -> Response:
    run = async_to_sync(to_the_end)(accepting.run_accept(**arguments, caller=caller_of(request)))
    return Response(with_url(run), status=202 if run.is_live else 200)


@post("Do an accepted goal again, from the work before it as that is now", gives=RunAnswer, status=201, refuses=(503,))
def refresh(request: Request, run_id: UUID) -> Fields:
    return with_url(async_to_sync(to_the_end)(run_refresh(run_id=run_id, caller=caller_of(request))))


@post("Free the space that no run needs")
def free_space(request: Request) -> None:
    async_to_sync(to_the_end)(space_free())


def action(name: str) -> Any:
    service, payload = ACTIONS[name]

    @post(f"Act on a run: {name}", payload, RunAnswer)
    def act(request: Request, **arguments: Any) -> Fields:
        return with_url(async_to_sync(to_the_end)(service(**arguments, caller=caller_of(request))))

    return act


@post("Have an agent draft a contract", payloads.PromptPayload, ContractAnswer, refuses=(502, 503))
def draft_contract(request: Request, **body: Any) -> Fields:
    mission = store_for(caller_of(request)).mission(body["mission_id"])
    goal = runnable(mission, body["goal_id"])
    prompt, _ = proposed(mission, goal, body["prompt"])
    return {"contract": async_to_sync(drafted_by)(body["agent"], goal=goal, prompt=prompt)}
