"""Carrying a request to the game's thread, and its answer back."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.reply import Reply, command_of
from talebox.screen.grown_up.commands import Objection
from talebox.screen.view import ScreenView
from talebox.screen.web.access import Allowance
from talebox.screen.web.bodies import WAIT_SECONDS

COMMANDS_IN_A_BURST, BURST_SECONDS = 50, 5

Tap = Callable[[Session], Reply | Objection]


class Taps:
    def __init__(self, loop: Loop, view: ScreenView, closing: asyncio.Event) -> None:
        self._loop = loop
        self._view = view
        self._closing = closing
        self._allowance = Allowance(COMMANDS_IN_A_BURST, BURST_SECONDS)

    def count(self) -> None:
        if self._allowance.is_spent:
            raise HTTPException(429, "That is too many commands at once. Wait a moment.")
        self._allowance.use()

    async def carry_out(self, request: Request, tap: Tap) -> Response:
        """With If-Match, only at the step that it names. The ETag is the step that it led to."""
        step = request.headers.get("if-match", "").strip('"')
        objections: list[Objection] = []

        def job(session: Session) -> Reply | None:
            self._view.redraw(session)
            is_stale = step and step != self._view.scene.board.step
            result = (
                Objection("The game has moved on. Look, and tap again.", 412) if is_stale else tap(session)
            )
            if isinstance(result, Reply):
                self._view.tapped = result
                return result
            objections.append(result)
            return None

        done = asyncio.wrap_future(self._loop.post(job))
        closing = asyncio.ensure_future(self._closing.wait())
        waited_for: list[asyncio.Future[Any]] = [done, closing]
        await asyncio.wait(waited_for, timeout=WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        closing.cancel()
        done.cancel()
        if done.cancelled():
            raise HTTPException(503, "The game did not answer.")
        if (reply := done.result()) is None:
            raise HTTPException(objections[0].status, objections[0].reason)
        command = command_of(None if reply.outcome == "ignored" else reply.order)
        return JSONResponse(
            {"outcome": reply.outcome, "command": command, "said": reply.said},
            headers={"etag": f'"{self._view.scene.board.step}"'},
        )
