"""A real game with its screen served on loopback, and a real browser to look at it."""

import contextlib
import json
import shutil
import threading
from itertools import groupby

import httpx

from talebox.conversation.loop import Loop
from talebox.screen.server import serving
from tests.support.talk import Talk

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]
ANOTHER_DEVICE = "127.0.0.2"
"""Loopback too, but not the one address that counts as the box itself."""
DUEL = """
heroes = [{ name = "Knight" }]
monsters = [{ name = "Goblin", hearts = 2 }]
"""


class Screen(contextlib.ExitStack):
    """`with Screen(rules, toml, dice=[6]) as screen`. It is also a view, and keeps every reply."""

    def __init__(
        self, rules="mighty-quest", toml=None, *, dice=(), home_network=False, port=0, voice=None, **launch
    ):
        super().__init__()
        self.port, self._voice, self._launch = port, voice, launch
        self.replies, self.warnings, self.activity = [], [], "listening"
        self._table, self._dice, self._home_network = (rules, toml), dice, home_network

    def __enter__(self):
        super().__enter__()
        ready = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(ready,), daemon=True)
        self._thread.start()
        assert ready.wait(60)
        self.callback(self.stop)
        self.box = self.client()
        return self

    def _run(self, ready):
        with contextlib.closing(Talk(*self._table, dice=self._dice, **self._launch)) as talk:
            self.loop = Loop(talk.session)
            self.loop.views += filter(None, (self, self._voice))
            with serving(
                self.loop,
                self.port,
                self._home_network,
                lambda: self.activity,
                self.warnings.append,
                self._voice,
            ) as url:
                self.url, self.port = url, httpx.URL(url).port
                self.loop.do(lambda session: session.greeting())
                ready.set()
                self.loop.run()

    def stop(self):
        self.loop.stop()
        self._thread.join(30)
        assert not self._thread.is_alive()

    def show(self, reply, session):
        self.replies.append(reply)

    def client(self, host="127.0.0.1"):
        url = f"http://{host}:{self.port}"
        return self.enter_context(httpx.Client(base_url=url, trust_env=False, verify=False, timeout=30))

    @property
    def state(self):
        return self.loop.session.match.state

    def say(self, *sentences):
        for sentence in sentences:
            reply = self.loop.post(lambda session, text=sentence: session.type(text)).result(30)
        return reply

    def tap(self, action, **slots):
        return self.box.post("/grown-up/command", json={"action": action, **slots})

    def scene(self, path="/events", client=None):
        with (client or self.box).stream("GET", path) as response:
            return next(scenes(response))

    @property
    def controls(self):
        return self.scene("/grown-up/events")["controls"]


def changes(response):
    """The scenes as a program sees them, without those in which only the page's own keys have changed."""
    documented = ("game", "phase", "whose_go", "fighters", "roll", "caption", "activity")
    return (scene for scene, _ in groupby({key: one[key] for key in documented} for one in scenes(response)))


def scenes(response):
    assert response.status_code == 200
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
