"""Running the screen's web server beside the game, on a thread of its own."""

import asyncio
import errno
import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn

from talebox.conversation.loop import Activity, Loop
from talebox.errors import UserError
from talebox.home import data_folder
from talebox.screen.picture.timeline import Voice
from talebox.screen.view import ScreenView
from talebox.screen.web.access import Pairing
from talebox.screen.web.devices import Devices
from talebox.screen.web.door import HomeNetwork
from talebox.screen.web.gate import LOOPBACK
from talebox.screen.web.invitation import home_host, qr_code
from talebox.screen.web.routes import Routes

KEY_FILE = "screen.key"
MOST_CONNECTIONS = 200
MOST_IDLE = 100
"""Past this many connections with no request, the oldest are closed at once."""
IDLE_FOR = 5
"""Seconds that a connection may take to send a request's headers, or its next request's."""
LAST_WORDS = 0.2
"""Seconds for the goodbye to reach the pages before their connections are cut."""
GIVE_UP_AFTER = 60
"""Seconds before a tablet that has stopped taking data loses its place, where the system can tell."""

Warn = Callable[[str], None]


class _Server(uvicorn.Server):
    def __init__(self, routes: Routes) -> None:
        config = uvicorn.Config(
            routes.app(),
            http="h11",
            loop="asyncio",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            # Otherwise a header could change whom a request seems to come from.
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._closing = routes.closing
        self._idle_since: dict[Any, float] = {}

    async def on_tick(self, counter: int) -> bool:
        """uvicorn times a connection out only between requests, and only while it sends nothing at all."""
        now, since = time.monotonic(), self._idle_since
        connections: set[Any] = self.server_state.connections
        idle = (one for one in connections if one.cycle is None or one.cycle.response_complete)
        # By request too, so that one which has been answered since the last look starts afresh.
        self._idle_since = {key: since.get(key, now) for key in ((one, one.cycle) for one in idle)}
        newest_first = sorted(self._idle_since, key=self._idle_since.__getitem__, reverse=True)
        for place, key in enumerate(newest_first):
            if place >= MOST_IDLE or now - self._idle_since[key] > IDLE_FOR:
                key[0].transport.abort()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn would wait for every connection to drain, which a sleeping tablet's never does."""
        self._closing.set()
        if self.server_state.connections:
            await asyncio.sleep(LAST_WORDS)
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


@contextmanager
def serving(
    loop: Loop,
    port: int,
    home_network: bool,
    activity: Callable[[], Activity],
    warn: Warn,
    voice: Voice | None = None,
) -> Iterator[str]:
    """Serve until the block ends, giving the address on this machine. Enter before the loop runs."""
    with _listening_socket(port, home_network) as listener:
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/"
        warn(f"The table screen is at {address} and the grown-up's view at {address}grown-up")
        home = _open_to_home(loop, port, warn) if home_network else None
        view = ScreenView(loop, voice)
        server = _Server(Routes(loop, view, activity, home))
        thread = threading.Thread(target=server.run, args=([listener],), name="screen", daemon=True)
        loop.views.append(view)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
            loop.views.remove(view)


def _listening_socket(port: int, home_network: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if home_network else LOOPBACK, port))
    except OSError as error:
        cause = (
            "is in use" if error.errno == errno.EADDRINUSE else f"is closed ({os.strerror(error.errno or 0)})"
        )
        raise UserError(f"the screen's port, {port}, {cause}; choose another with --port") from error
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GIVE_UP_AFTER * 1000)
    return listener


def _open_to_home(loop: Loop, port: int, warn: Warn) -> HomeNetwork:
    used_up = 'A device gave too many wrong codes. To pair another, ask "what is the screen code".'
    pairing = Pairing(partial(warn, used_up))
    loop.session.pairing_code = pairing.code_to_say
    address, code = f"http://{home_host()}:{port}/", pairing.code_to_say()
    warn(f"On a tablet or TV, open {address} and give the code {code}, or scan this:")
    # Not through `warn`, which would close up the spaces.
    qr_code(address, code).terminal(sys.stderr, compact=True, border=2)
    return HomeNetwork(address, pairing, Devices(data_folder() / KEY_FILE))
