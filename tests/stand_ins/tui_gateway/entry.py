"""Stands in for Hermes's stdio gateway."""

import json
import os
import queue
import signal
import sys
import threading
import time
from contextlib import suppress
from uuid import uuid4

from brain import Agent, ProviderError, emit, judge
from hermes_state import Stored, configured_model, tools_for
from tui_gateway import server


class Session(Agent):
    denial = "BLOCKED: Command denied by user."

    def __init__(self, stored):
        self.stored, self.cwd, self.handle = stored, stored.cwd, uuid4().hex[:8]
        self.answers = queue.Queue()
        self.next_turn = {}
        self.goal = {}

    def event(self, kind, /, **payload):
        emit({"method": "event", "params": {"type": kind, "session_id": self.handle, "payload": payload}})

    def info(self):
        self.event("session.info", stored_session_id=self.stored.id)

    def converse(self, text):
        self.interrupted = False
        while text:
            self.event("message.start")
            status = self.turn(text)
            text = self.judged() if status == "complete" and self.goal.get("status") == "active" else None
            self.info()

    def turn(self, text):
        request = {
            "model": configured_model(),
            "tools": tools_for(os.environ["HERMES_TUI_TOOLSETS"]),
            **self.next_turn,
        }
        self.next_turn = self.next_turn if self.goal else {}
        self.stored.history.append(["user", text])
        self.stored.save()
        try:
            reply = self.work(self.stored.history, **request) or "(empty)"
            status = "interrupted" if self.interrupted else "complete"
        except ProviderError as error:
            reply, status = f"Error: {error}", "error"
        self.stored.save()
        usage = {"model": request["model"], "prompt": 1000 * self.calls, "output": 50 * self.calls}
        self.event("message.complete", text=reply, status=status, usage=usage)
        return status

    def judged(self):
        verdict = judge(self.goal["goal"])
        self.goal |= {
            "status": "done" if verdict == "done" else "active",
            "turns_used": self.goal["turns_used"] + 1,
            "last_verdict": verdict.replace("error", "continue"),
            "last_reason": "judge error: BadRequestError" if verdict == "error" else f"Judged {verdict}",
            "waiting_until": time.time() + 3 if verdict == "wait" else 0.0,
        }
        self.stored.save_goal(self.goal)
        self.event("status.update", kind="goal", text=self.goal["last_reason"])
        return "[Continuing toward your standing goal]" if self.goal["last_verdict"] == "continue" else None

    def set_goal(self, text):
        status = {"pause": "paused", "clear": "cleared"}.get(text)
        self.goal = {**self.goal, "status": status} if status else {"goal": text, "status": "active", "turns_used": 0}
        self.stored.save_goal(self.goal)
        return {"type": "exec", "output": status} if status else {"type": "send", "message": text}

    def interrupt(self):
        self.interrupted = True
        self.answers.put("")
        self.hang_up_on_the_model()
        with suppress(AttributeError, ProcessLookupError):
            os.killpg(self.shell.pid, signal.SIGKILL)

    def begin(self, thought):
        if thought:
            self.event("reasoning.delta", text=thought)

    def word(self, word):
        self.event("message.delta", text=word)

    def use_tool(self, step):
        call = {"tool_id": uuid4().hex, "name": "terminal" if step["shell"] else "clarify"}
        arguments = {"command": step["shell"]} if step["shell"] else {"question": step["question"]}
        self.event("tool.start", **call, context="Running", args_text=server._tool_args_text(arguments))
        if step["shell"]:
            output = self.run_shell(step["shell"])
        else:
            output = self.ask("clarify.request", question=step["question"], choices=step["choices"], request_id="1")
        self.event(
            "tool.complete", **call, args=arguments, result={"error" if output == self.denial else "output": output}
        )
        return output

    def approve(self, command):
        return self.ask("approval.request", command=command, description="recursive delete") == "once"

    def ask(self, kind, **payload):
        self.answers = queue.Queue()
        self.event(kind, **payload)
        return server._block(self.answers)


def open_session(sessions, stored):
    session = Session(stored)
    sessions[session.handle] = session
    threading.Timer(0.02, session.info).start()
    return {"session_id": session.handle, "stored_session_id": stored.id}


def answer(sessions, method, params):
    session = sessions.get(params.get("session_id"))
    match method, params:
        case "client.capabilities" | "session.control.read" | "command.resolve", _:
            raise NotImplementedError
        case "setup.runtime_check", _:
            return {"ok": bool(configured_model())}
        case "session.create", _:
            return open_session(sessions, Stored(cwd=params["cwd"], source=params["source"]))
        case "session.resume", _:
            return open_session(sessions, Stored(params["session_id"], cwd=None, source=params["source"]))
        case "session.interrupt" | "session.close", _:
            session.interrupt()
        case "config.set", {"key": "yolo"}:
            session.yolo = params["value"] == "on"
        case "config.set", {"key": "model"}:
            session.next_turn["model"] = params["value"].split()[0]
        case "image.attach", _:
            session.next_turn["images"] = session.next_turn.get("images", 0) + 1
        case "approval.respond" | "clarify.respond", _:
            session.answers.put(params.get("choice") or params["answer"])
        case "command.dispatch", {"name": "undo"}:
            session.stored.undo()
        case "command.dispatch", {"name": "goal"}:
            return session.set_goal(params["arg"])
        case "prompt.submit", _:
            threading.Thread(target=session.converse, args=[params["text"]], daemon=True).start()
    return {}


def main():
    sessions = {}
    emit({"method": "event", "params": {"type": "gateway.ready"}})
    for call in map(json.loads, sys.stdin):
        try:
            emit({"id": call["id"], "result": answer(sessions, call["method"], call["params"])})
        except NotImplementedError:
            emit({"id": call["id"], "error": {"code": -32601, "message": "unknown method"}})
        except IndexError:
            emit({"id": call["id"], "error": {"code": 4007, "message": "session not found"}})
