import asyncio

import pytest
from channels.testing import WebsocketCommunicator

from core import live


@pytest.mark.parametrize("is_cancelled", [False, True], ids=["browser leaves", "server cancels"])
def test_socket_speaks_until_it_ends(app, is_cancelled):
    class Waiting(live.SendingConsumer):
        async def speak(self):
            await self.accept()
            try:
                await asyncio.Future()
            finally:
                stopped.set()

    async def scenario():
        socket = WebsocketCommunicator(Waiting.as_asgi(), "/")
        await socket.connect(timeout=20)
        assert not stopped.is_set()
        if is_cancelled:
            socket.future.cancel()
        else:
            await socket.disconnect(timeout=20)
        await asyncio.wait_for(stopped.wait(), 20)

    stopped = asyncio.Event()
    app.on_loop(scenario())
