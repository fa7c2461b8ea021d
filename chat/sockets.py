"""Shows a page a running turn, by rendering it whenever it has grown and sending what has changed."""

import asyncio
import time

from django.template.loader import render_to_string

from chat.frames import Frames
from chat.transcript import Transcript
from chat.turns.running import turn_follow
from core.caller import caller_of
from core.errors import NotFound
from core.live import SendingConsumer
from core.pages import caller_context

SHORTEST_PAUSE = 0.04
# Rendering a long reply takes longer, so it is done less often and the total stays in step with the length.
PAUSE_PER_RENDER = 5


class TurnConsumer(SendingConsumer):
    async def speak(self) -> None:
        await self.accept()
        turn_id = self.scope["url_route"]["kwargs"]["turn_id"]
        transcript, frames = Transcript(), Frames()
        context = {**caller_context(caller_of(self)), "turn_id": turn_id, "transcript": transcript, "is_latest": True}

        def next_frame() -> str:
            return frames.next(render_to_string("chat/_outcome.html", context))

        try:
            async for batch in await turn_follow(turn_id=turn_id):
                began = time.perf_counter()
                transcript.add(batch)
                await self.send(await asyncio.to_thread(next_frame))
                if not transcript.is_over:
                    await asyncio.sleep(max(SHORTEST_PAUSE, PAUSE_PER_RENDER * (time.perf_counter() - began)))
        except NotFound:
            pass
        finally:
            # The page then goes back to refreshing itself.
            await self.close()
