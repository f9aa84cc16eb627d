"""Server-sent events. A stream looks at the latest scene when it is ready for one, so nothing queues up."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping

from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

MOST_STREAMS = 24
LOOK_EVERY = 0.08
"""Seconds. Whether the box is speaking can only be asked, so streams look rather than being told."""
REPEAT_EVERY = 10
"""Seconds. A page that hears nothing for longer knows that its connection has died."""

Look = Callable[[], Mapping[str, object] | None]
"""Gives what a page should show now, or None to end its stream."""


class Streams:
    def __init__(self, closing: asyncio.Event) -> None:
        self._closing = closing
        self._open = 0

    async def serve(self, look: Look, scope: Scope, receive: Receive, send: Send) -> None:
        if self._open >= MOST_STREAMS:
            refusal = f"The box already has {MOST_STREAMS} screens. Close one first."
            await PlainTextResponse(refusal, 429)(scope, receive, send)
            return
        self._open += 1
        try:
            await StreamingResponse(self._events(look), media_type="text/event-stream")(scope, receive, send)
        finally:
            self._open -= 1

    async def _events(self, look: Look) -> AsyncIterator[str]:
        clock = asyncio.get_running_loop().time
        sent, sent_at = None, 0.0
        while (latest := look()) is not None:
            if latest != sent or clock() - sent_at > REPEAT_EVERY:
                sent, sent_at = latest, clock()
                yield f"data: {json.dumps(latest, default=vars)}\n\n"
            elif self._closing.is_set():
                return
            await asyncio.sleep(LOOK_EVERY)
