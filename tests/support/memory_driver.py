"""An agent with no process behind it, for tests of the rules above the drivers. It does what a `Script` says."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from uuid import uuid4

from agents import events
from agents.driver import Driver, Health, Readiness
from agents.failures import UnknownSession, failure_from
from agents.permissions import Permissions
from agents.reply import Reply
from core.processes.child import run
from tests.support.model.script import Asked

COST_PER_CALL = 0.01

# A held step blocks its thread. In the loop's own small pool, a few of them would leave the app no thread at all.
_SPEAKERS = ThreadPoolExecutor(max_workers=64, thread_name_prefix="scripted words")


class _Program:
    def find(self):
        return Path("/bin/true")


class MemoryDriver(Driver):
    program = _Program()

    def __init__(self, agent, script, takes=frozenset()):
        self.agent, self.script, self.takes = agent, script, takes
        # What each turn was asked to do, and each conversation's messages by its id.
        self.specs, self.histories = [], {}

    async def converse(self, spec):
        self.specs.append(spec)
        if spec.session_id and spec.session_id not in self.histories:
            raise UnknownSession(self.agent)
        session_id = spec.session_id or uuid4().hex
        turn = _Turn(self, spec, self.histories.setdefault(session_id, []))
        turn.hear(spec.context, spec.prompt, spec.goal)
        yield events.Session(session_id)
        async for event in turn.pursue() if spec.goal else turn.work():
            yield event
        yield events.Finished()

    async def examine(self, program, version):
        return Health(Readiness.READY, version=version, model="in-memory")

    def promises(self, *, confined):
        return {level: f"It keeps to {level}." for level in Permissions}

    def memories(self):
        return []

    def skills(self):
        return []


class _Turn:
    def __init__(self, driver, spec, history):
        self.agent, self.script, self.spec, self.history = driver.agent, driver.script, spec, history
        self.reply, self.calls = Reply(), 0

    def hear(self, *texts):
        self.history.append(("user", "\n\n".join(filter(None, texts))))

    async def pursue(self):
        """The goal loop. After a `wait` it stays parked until it is woken."""
        while True:
            async for event in self.work():
                yield event
            ruling = events.Ruling(self.script.answer(Asked("judge", "", [("user", self.spec.goal)], [])))
            yield events.Judged(ruling, f"Judged {ruling}")
            if ruling in (events.Ruling.DONE, events.Ruling.IMPOSSIBLE, events.Ruling.UNKNOWN):
                return
            if ruling is events.Ruling.WAIT:
                woken = asyncio.Queue()
                yield events.Parked("a build", woken.put_nowait)
                self.hear(await woken.get())
                yield events.Woken()
            else:
                self.hear("Go on.")
            # A script that always says `continue` must leave the loop free to stop it.
            await asyncio.sleep(0)

    async def work(self):
        """Goes on until the model calls no tool."""
        while True:
            tools = [] if self.spec.without_tools else ["shell"]
            step = self.script.answer(
                Asked("agent", self.spec.model, list(self.history), tools, len(self.spec.images))
            )
            if step.status:
                raise failure_from(self.agent, f"HTTP {step.status}", resets_at=step.resets_at)
            if step.thought:
                yield events.Reasoning(step.thought)
            # A step that holds or delays its words blocks, so those are fetched in a thread.
            words = step.words() if step.holds or step.delay else iter([step.text])
            while (word := await asyncio.get_running_loop().run_in_executor(_SPEAKERS, next, words, None)) is not None:
                for event in self.reply.add(word):
                    yield event
            self.reply.end_passage()
            self.history.append(("assistant", step.text))
            self.calls += 1
            yield events.Usage("in-memory", 1000 * self.calls, 50 * self.calls, round(COST_PER_CALL * self.calls, 2))
            if not (step.shell or step.question):
                return
            async for event in self._ask(step) if step.question else self._run(step.shell):
                yield event

    async def _ask(self, step):
        answers = asyncio.Queue()
        yield events.Question(step.question, step.choices, answers.put_nowait, multiple=step.multiple)
        self.history.append(("tool", ", ".join(await answers.get())))

    async def _run(self, command):
        call_id, is_allowed = uuid4().hex, self.spec.yolo or not command.startswith("rm ")
        yield events.Tool(call_id, "shell", command, language="bash")
        if not is_allowed:
            decisions = asyncio.Queue()
            yield events.Approval("shell", command, decisions.put_nowait, language="bash")
            is_allowed = await decisions.get()
        output = await self._output_of(command) if is_allowed else ""
        self.history.append(("tool", output))
        yield events.Tool(
            call_id, "shell", command, output, failed=not is_allowed, denied=not is_allowed, language="bash"
        )

    async def _output_of(self, command):
        spec = self.spec
        argv = ["sh", "-c", command]
        ended = await run(argv, seconds=60, cwd=spec.workspace, env=spec.environment, confinement=spec.confinement)
        return ended.stdout + ended.stderr
