"""What a scripted model is told to do, and what it was asked. Neither knows a protocol."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime

HELD_SECONDS = 60
SUBTASK = "Count the reeds"
EXAMINERS_OPENING = "You are the examiner of finished work."
NOTHING_WRONG = {"criteria": [{"text": "It does what was asked", "result": "met"}], "findings": []}


@dataclass
class Step:
    """One answer of the model: thought, then text, then at most one call."""

    text: str = ""
    thought: str = ""
    shell: str = ""
    question: str = ""
    choices: tuple = ("Yes", "No")
    multiple: bool = False
    # Hands `SUBTASK` to a subagent.
    delegates: bool = False
    # A tool by its real name, with its input.
    tool: tuple = ()
    # An HTTP error in place of an answer.
    status: int = 0
    # With status 429, when a subscription's usage limit resets.
    resets_at: datetime | None = None
    # Drops the connection once the text is out.
    cut: bool = False
    delay: float = 0
    # It stands still before each of these words, counted from 0, until `release` is called.
    holds: tuple = ()
    # Something for a stand-in program to do wrong.
    quirk: str = ""
    _released: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))

    def words(self):
        for index, word in enumerate(re.findall(r"\s*\S+\s*", self.text)):
            if index in self.holds:
                self._released.acquire(timeout=HELD_SECONDS)
            if self.delay:
                time.sleep(self.delay)
            yield word

    def release(self):
        self._released.release()


@dataclass
class Asked:
    """A request that the model got. `messages` holds (role, text) pairs, without the system prompt."""

    kind: str
    model: str
    messages: list
    tools: list
    images: int = 0
    system: str = ""
    max_tokens: int | None = None

    @property
    def text(self):
        return "\n".join(text for _, text in self.messages)

    @property
    def last(self):
        """All that was said since the model last spoke."""
        spoke = max((index for index, (role, _) in enumerate(self.messages) if role == "assistant"), default=-1)
        return "\n".join(text for _, text in self.messages[spoke + 1 :])


class Script:
    """Queues of answers. The last of each repeats."""

    def __init__(self):
        self._lock = threading.Lock()
        self._given = []
        self.reset()

    def reset(self):
        for step in self._given:
            for _ in range(20 * len(step.holds)):
                step.release()
        self._given, self.log, self._subagent_steps = [], [], []
        # A blind model refuses any request that holds an image.
        self.is_blind = False
        self._answerer = None
        self.says("Hello from the scripted model.")
        self.examiner_says(NOTHING_WRONG)
        self.judges("done")

    def says(self, *steps):
        """Each is a `Step`, plain text, or something to say as JSON."""
        self._steps = list(map(_as_step, steps))
        self._given += self._steps

    def subagent_says(self, *steps):
        """The answers to a subagent, which is known by `SUBTASK`. Its calls race with those of its parent."""
        self._subagent_steps = list(map(_as_step, steps))
        self._given += self._subagent_steps

    def examiner_says(self, *steps):
        self._examiner_steps = list(map(_as_step, steps))
        self._given += self._examiner_steps

    def answers_by(self, answerer):
        """For agents that work side by side, where one queue will not do. It gets each `Asked`, and gives a step."""
        self._answerer = answerer

    def judges(self, *verdicts):
        """Each is done, continue, wait or error; or for Hermes, a function that gives what to wait on."""
        self._verdicts = list(verdicts)

    @property
    def asked(self):
        return [request for request in self.log if request.kind == "agent"]

    @property
    def examined(self):
        return [request for request in self.log if request.kind == "examiner"]

    @property
    def judged(self):
        return [request for request in self.log if request.kind == "judge"]

    def answer(self, request):
        with self._lock:
            if request.kind == "agent" and self._subagent_steps and SUBTASK in request.messages[0][1]:
                request.kind = "subagent"
            if request.kind == "agent" and EXAMINERS_OPENING in request.text:
                request.kind = "examiner"
            self.log.append(request)
            if self.is_blind and request.images:
                return Step(status=400)
            if request.kind == "agent" and self._answerer:
                self._given.append(step := _as_step(self._answerer(request)))
                return step
            queues = {"judge": self._verdicts, "subagent": self._subagent_steps, "examiner": self._examiner_steps}
            queue = queues.get(request.kind, self._steps)
            return queue.pop(0) if len(queue) > 1 else queue[0]


def _as_step(step):
    if isinstance(step, Step):
        return step
    return Step(step if isinstance(step, str) else json.dumps(step))
