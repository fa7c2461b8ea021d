"""`hermes chat -Q`, for where the gateway cannot be used. It is silent until its reply is whole."""

import asyncio
import os
import re
from collections.abc import AsyncGenerator
from dataclasses import replace
from pathlib import Path

from django.utils import timezone

from agents.events import Delivered, Event, Finished, Session, Text, TurnSpec
from agents.failures import TurnFailure, UnknownSession, failure_from
from agents.hermes import costs
from agents.hermes.advice import without_terminal_advice
from agents.hermes.equipment import WRITE_ROOTS, Equipment
from agents.hermes.history import HISTORY, SOURCE, usage_between
from agents.hermes.prompts import prompt_text
from agents.presentation import HERMES
from core import background
from core.processes.child import LONGEST_LINE, running
from core.redaction import strip_controls

# Linux's limit on one argument.
LONGEST_ARGUMENT = 131_071
LINGER_SECONDS = 3

_SESSION_LINE = re.compile(r"^session_id: (\S+)\s", re.MULTILINE)


async def converse(program: Path, spec: TurnSpec) -> AsyncGenerator[Event]:
    began = timezone.now()
    before = await asyncio.to_thread(HISTORY.session, spec.session_id)
    cost_before = await asyncio.to_thread(costs.total_of, spec.session_id)
    env = await asyncio.to_thread(Equipment.for_turn(spec).variables)
    if WRITE_ROOTS in env:
        # The only root is the folder that it starts in, and Hermes would split that folder's path at a colon.
        env[WRITE_ROOTS] = os.curdir
    async with running([program, *_arguments(spec)], cwd=spec.workspace, env=env) as child:
        child.close_input()
        if before:
            yield Delivered()
        output = background.spawn(child.output(keep=LONGEST_LINE))
        while not await child.exits_within(0.2) and not _SESSION_LINE.search(child.stderr):
            pass
        await child.exits_within(LINGER_SECONDS)
        exit_code, stderr = child.exit_code, child.stderr
    stdout = strip_controls(await output).strip()
    # No exit code means that it lingered after it had reported.
    if exit_code not in (0, None):
        complaint = stdout[-1000:] or _SESSION_LINE.sub("", stderr)
        is_unknown = spec.session_id and before is None and not _SESSION_LINE.search(stderr)
        raise UnknownSession(HERMES) if is_unknown else failure_from(HERMES, without_terminal_advice(complaint))
    session_id = found[1] if (found := _SESSION_LINE.search(stderr)) else spec.session_id
    # stdout also carries reasoning, diffs and warnings, so the stored reply is the clean one.
    messages = await asyncio.to_thread(HISTORY.messages, session_id)
    stored = [message.text for message in messages if message.role == "assistant" and message.at >= began]
    if not (reply := stored[-1] if stored else stdout):
        raise TurnFailure("Hermes gave no reply.")
    yield Finished()
    yield Session(session_id)
    yield Text(reply)
    usage = usage_between(before, await asyncio.to_thread(HISTORY.session, session_id))
    yield replace(usage, cost_usd=await asyncio.to_thread(costs.spent_since, cost_before, session_id))


def _arguments(spec: TurnSpec) -> list[str]:
    # Joined with "=", so that a prompt such as --help is not read as a flag.
    query = f"--query={prompt_text(spec)}"
    if len(query.encode()) > LONGEST_ARGUMENT:
        raise TurnFailure("This prompt is too long for `hermes chat`, which takes 128 KiB. Shorten it.")
    if len(spec.images) > 1:
        raise TurnFailure("`hermes chat` takes one image in a message. Send them one at a time.")
    options = {
        "-t": spec.toolsets,
        "-s": spec.skill,
        "--provider": spec.provider,
        "--model": spec.model,
        "--resume": spec.session_id,
        "--image": str(spec.images[0]) if spec.images else "",
    }
    chosen = [word for option in options.items() if option[1] for word in option]
    return ["chat", "-Q", "--source", SOURCE, *chosen, *(["--yolo"] if spec.yolo else []), query]
