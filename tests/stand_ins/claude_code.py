"""Stands in for `claude -p` with stream-json."""

import json
import os
import queue
import sys
import threading
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from brain import Agent, ProviderError, emit, judge, linger_if_told, option

COST_PER_CALL = 0.01
MOST_IDLE_ROUNDS = 9


class Claude(Agent):
    denial = "The operator did not allow this."

    def __init__(self):
        self.id = option("--resume") or str(uuid4())
        self.file = Path(os.environ["CLAUDE_CONFIG_DIR"], "projects", "project", f"{self.id}.jsonl")
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.model = option("--model") or "default"
        self.tools = [] if option("--tools") == "" else ["Bash", "AskUserQuestion"]
        records = map(json.loads, self.file.read_text().splitlines()) if self.file.exists() else ()
        saved = [record for record in records if "history" in record]
        self.history, self.paid = (saved[-1]["history"], saved[-1]["paid"]) if saved else ([], 0)

    def serve(self):
        if option("--resume") and not self.file.exists():
            self.result(is_error=True, errors=[f"No conversation found with session ID: {self.id}"])
            sys.exit(1)
        self.inbox = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        while message := self.inbox.get():
            try:
                self.take(message)
            except ProviderError as error:
                self.say("assistant", {"type": "text", "text": f"API Error: {error}"}, error="unknown")
                self.result(is_error=True, result=f"API Error: {error}", api_error_status=error.status)
        linger_if_told()

    def listen(self):
        # Unbuffered, since a buffered read that never ends would hang the exit.
        for message in map(json.loads, open(0, "rb", buffering=0)):  # noqa: SIM115
            if message["type"] != "control_request":
                self.inbox.put(message)
            elif message["request"]["subtype"] == "interrupt":
                self.result(is_error=True, terminal_reason="aborted_streaming")
                os._exit(0)
        self.inbox.put(None)

    def take(self, message):
        content = message["message"]["content"]
        text, images = (content[-1]["text"], len(content) - 1) if isinstance(content, list) else (content, 0)
        emit({"type": "system", "subtype": "init", "session_id": self.id, "model": self.model})
        self.history.append(["user", text])
        self.save()
        if message.get("shouldQuery") is False:
            self.result(result="")
        elif text.startswith("/goal ") and not message.get("client_composed"):
            self.pursue(text.removeprefix("/goal "))
        else:
            self.result(result=self.work(self.history, model=self.model, tools=self.tools, images=images))

    def pursue(self, goal):
        self.say("assistant", {"type": "text", "text": f"Goal set: {goal}"}, local_command_run={"command": "goal"})
        self.note_goal(met=False, sentinel=True)
        for _ in range(MOST_IDLE_ROUNDS):
            text = self.work(self.history, model=self.model, tools=self.tools)
            self.save()
            if self.calls * COST_PER_CALL >= float(option("--max-budget-usd") or "inf"):
                return self.result(is_error=True, subtype="error_max_budget_usd")
            if (verdict := judge(goal)) == "wait":
                self.wait_for_a_task(text)
                continue
            if verdict != "error":
                self.note_goal(met=verdict == "done", reason=f"Judged {verdict}")
            if verdict != "continue":
                return self.result(result=text)
            self.history.append(["user", feedback := f"Stop hook feedback:\n[{goal}]: Judged continue"])
            self.say("user", {"type": "text", "text": feedback}, goal_not_met=True)
        return self.result(result="")

    def wait_for_a_task(self, text):
        emit({"type": "system", "subtype": "background_tasks_changed", "tasks": [{"description": "sleep 3"}]})
        self.result(result=text)
        with suppress(queue.Empty):
            self.history.append(["user", self.inbox.get(timeout=3)["message"]["content"]])
        emit({"type": "system", "subtype": "background_tasks_changed", "tasks": []})
        emit({"type": "system", "subtype": "init", "session_id": self.id, "model": self.model})

    def note_goal(self, **status):
        self.record({"attachment": {"type": "goal_status", **status}})

    def save(self):
        self.record({"history": self.history, "paid": self.paid})

    def record(self, line):
        if "--no-session-persistence" not in sys.argv:
            with self.file.open("a") as file:
                file.write(json.dumps(line) + "\n")

    def result(self, *, is_error=False, **fields):
        calls, self.calls = self.calls, 0
        self.paid += calls * COST_PER_CALL
        if self.history:
            self.save()
        usage = {"input_tokens": 1000 * calls, "output_tokens": 50 * calls}
        counts = {"num_turns": calls, "total_cost_usd": self.paid, "usage": usage}
        emit({"type": "result", "subtype": "success", "is_error": is_error, **counts, **fields})

    def say(self, role, block, **fields):
        emit({"type": role, "message": {"role": role, "content": [block]}, **fields})

    def begin(self, thought):
        emit({"type": "stream_event", "event": {"type": "message_start"}})
        if thought:
            emit({"type": "stream_event", "event": {"delta": {"type": "thinking_delta", "thinking": thought}}})

    def word(self, word):
        emit({"type": "stream_event", "event": {"delta": {"type": "text_delta", "text": word}}})

    def passage(self, text):
        if text:
            self.say("assistant", {"type": "text", "text": text})
        emit({"type": "stream_event", "event": {"type": "message_delta"}})

    def use_tool(self, step):
        options = [{"label": label, "description": f"About {label}"} for label in step["choices"]]
        questions = [{"question": step["question"], "options": options, "multiSelect": step["multiple"]}]
        name, given = step["tool"] or (
            ("Bash", {"command": step["shell"]}) if step["shell"] else ("AskUserQuestion", {"questions": questions})
        )
        self.say("assistant", {"type": "tool_use", "id": (call := uuid4().hex), "name": name, "input": given})
        output = self.run_shell(step["shell"]) if step["shell"] else json.dumps(self.request(name, given))
        self.say(
            "user", {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": output == self.denial}
        )
        return output

    def approve(self, command):
        return self.request("Bash", {"command": command})["behavior"] == "allow"

    def request(self, name, given):
        request = {"subtype": "can_use_tool", "tool_name": name, "input": given}
        emit({"type": "control_request", "request_id": uuid4().hex, "request": request})
        return self.inbox.get()["response"]["response"]


if "--version" in sys.argv:
    sys.stdout.write("2.1.358 (Claude Code)\n")
elif "auth" in sys.argv:
    sys.exit("ANTHROPIC_API_KEY" not in os.environ)
else:
    Claude().serve()
