"""Puts the wanted conversation in a gateway."""

import asyncio
from pathlib import Path

from agents.failures import UnknownSession, failure_from
from agents.hermes import dialect
from agents.hermes.gateway import Gateway, GatewayRefused, OpenSession
from agents.hermes.history import HISTORY, SOURCE
from agents.presentation import HERMES

SESSION_NOT_FOUND = 4007


async def session_open(gateway: Gateway, *, session_id: str, workspace: Path) -> OpenSession:
    record = await asyncio.to_thread(HISTORY.session, session_id) if session_id else None
    held = gateway.session
    # The open session is reused only if nobody has added to the conversation in a terminal meanwhile.
    if (
        held
        and held.record
        and record
        and (held.stored_id, held.record.message_count) == (record.id, record.message_count)
    ):
        held.record = record
        return held
    await gateway.close_session()
    try:
        if session_id:
            opened = await dialect.resume(gateway, session_id, SOURCE)
        else:
            opened = await gateway.call("session.create", cwd=str(workspace), source=SOURCE)
    except GatewayRefused as refusal:
        raise UnknownSession(HERMES) if refusal.number == SESSION_NOT_FOUND else refusal from None
    stored_id = opened.get("stored_session_id") or opened.get("resumed") or session_id
    session = gateway.session = OpenSession(opened["session_id"], stored_id, record=record)
    while (event := await gateway.next_event())[0] != "session.info":
        if event[0] == "error":
            raise failure_from(HERMES, event[1].get("message", ""))
    await gateway.note_residents()
    return session
