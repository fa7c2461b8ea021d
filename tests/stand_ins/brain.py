"""What the stand-in agents share: they ask the scripted model, and do as it says.

The stand-ins speak what Hermes 0.19.0 and Claude Code 2.1.358 were seen to speak. The same tests run on the
real programs in `make test-agents`, which keeps them honest.
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

_output = threading.Lock()
quirks = set()


class ProviderError(Exception):
    def __init__(self, status):
        super().__init__(f"HTTP {status}: scripted failure" if status else "Connection error.")
        self.status = status


def emit(message):
    data = json.dumps(message, ensure_ascii=False).encode() + b"\n"
    size = 1 if "dribble" in quirks else len(data)
    with _output:
        for start in range(0, len(data), size):
            sys.stdout.buffer.write(data[start : start + size])
            sys.stdout.buffer.flush()


def option(name):
    return sys.argv[sys.argv.index(name) + 1] if name in sys.argv else None


def ask_model(messages, *, kind="agent", model="", tools=(), images=0):
    """The step, its words as they come, and the socket that they come through."""
    connection = HTTPConnection(os.environ["ANTHROPIC_BASE_URL"].removeprefix("http://"))
    body = {"kind": kind, "model": model, "messages": messages, "tools": tools, "images": images, "stream": True}
    try:
        connection.request("POST", "/plain", json.dumps(body))
        line_to_model, response = connection.sock, connection.getresponse()
    except OSError:
        raise ProviderError(None) from None
    if response.status != 200:
        raise ProviderError(response.status)
    lines = map(json.loads, response)
    return next(lines), lines, line_to_model


def judge(goal):
    try:
        return "".join(ask_model([["user", goal]], kind="judge")[1])
    except ProviderError:
        return "error"


class Agent:
    """Subclasses say how each happening is reported."""

    cwd, yolo, calls = ".", False, 0
    interrupted = False
    denial = "Denied."
    shell = line_to_model = None

    def work(self, history, **request):
        """Goes on until the model calls no tool, and gives its last text."""
        while True:
            quirks.clear()
            step, words, self.line_to_model = ask_model(history, **request)
            quirks.add(step["quirk"])
            self.calls += 1
            self.begin(step["thought"])
            text = []
            for word in words:
                if self.interrupted:
                    break
                text.append(word)
                self.word(word)
            if "crash" in quirks:
                sys.stderr.write(f"\x1b[31mBoom in {Path.home()}/project with sk-{'a1' * 12}\x1b[0m\n")
                os._exit(3)
            history.append(["assistant", "".join(text)])
            self.passage(history[-1][1])
            if self.interrupted or not (step["shell"] or step["question"] or step["tool"]):
                return history[-1][1]
            history.append(["tool", self.use_tool(step)])
            if self.interrupted:
                return ""

    def hang_up_on_the_model(self):
        if self.line_to_model and "deaf" not in quirks:
            with suppress(OSError):
                self.line_to_model.shutdown(socket.SHUT_RDWR)

    def run_shell(self, command):
        if command.startswith("rm ") and not self.yolo and not self.approve(command):
            return self.denial
        with subprocess.Popen(
            command, shell=True, cwd=self.cwd, stdout=subprocess.PIPE, start_new_session=True
        ) as shell:
            self.shell = shell
            output = shell.stdout.read().decode()
        self.shell = None
        return output

    def begin(self, thought):
        pass

    def word(self, word):
        pass

    def passage(self, text):
        pass


def linger_if_told():
    if "linger" in quirks:
        time.sleep(120)
