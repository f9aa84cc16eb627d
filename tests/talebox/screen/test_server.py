"""Starting, stopping, and tablets that do not keep up."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import httpx
import psutil
import pytest

from talebox.errors import UserError
from talebox.narration.narrator import Narration, Passage
from talebox.screen.server import serving
from talebox.screen.web.streams import MOST_STREAMS
from tests.support.pulse import wait_until
from tests.support.screen import DUEL, Screen, changes

HUGE = 8_000_000
"""Characters of caption: more than a socket's buffers hold."""


def caption(screen, words):
    narration = Narration((Passage(words),))
    screen.loop.post(lambda session: replace(session.announce(), narration=narration)).result(30)


def sleeping_tablet(screen):
    """It has stopped reading, part of the way through a scene."""
    tablet = socket.create_connection(("127.0.0.1", screen.port), timeout=30)
    tablet.sendall(b"GET /events HTTP/1.0\r\nHost: localhost\r\n\r\n")
    caption(screen, "z" * HUGE)
    while b"zzzz" not in tablet.recv(4096):
        pass
    return tablet


def test_the_command_serves_on_loopback_and_keeps_standard_output_for_json():
    command = [Path(sys.executable).with_name("talebox"), "play", "--text", "--mute", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--screen", "--port", "0"], text=True, **pipes) as game:
        url = re.search(r"http://127\.0\.0\.1:\d+/", game.stderr.readline())[0]
        assert {one.laddr.ip for one in psutil.Process(game.pid).net_connections("tcp")} == {"127.0.0.1"}
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as box, box.stream("GET", "events"):
            said = box.post("grown-up/command", json={"action": "hurt", "target": "Knight"}).json()["said"]
            out, err = game.communicate(timeout=30)
    assert (game.returncode, err) == (0, "")
    assert [json.loads(line) for line in out.splitlines()][-1]["said"] == said


def test_a_busy_port_is_one_line():
    with Screen(toml=DUEL) as screen, pytest.raises(UserError, match=r"^.*is in use.*--port$"):
        serving(screen.loop, screen.port, False, lambda: "typing", print).__enter__()


def test_a_tablet_that_wakes_skips_to_the_latest_scene():
    with Screen(toml=DUEL) as screen, sleeping_tablet(screen) as tablet:
        caption(screen, "page 0")
        with screen.box.stream("GET", "/events") as response:
            awake = changes(response)
            for page in range(1, 7):
                assert next(awake)["caption"] == f"page {page - 1}"
                caption(screen, f"page {page}")
        caught_up = []
        with tablet.makefile("rb") as lines:
            while b"page 6" not in caught_up:
                caught_up += re.findall(rb"page \d", lines.readline())
        assert len(set(caught_up)) <= 2


def test_the_box_stops_cleanly_with_a_tablet_asleep(caplog):
    with Screen(toml=DUEL) as screen, sleeping_tablet(screen):
        screen.stop()
    assert not caplog.records, "uvicorn logs an error if it has to wait"


def test_a_command_that_arrives_after_the_game_has_ended_is_refused():
    with Screen(toml=DUEL) as screen:
        screen.loop.close()
        assert screen.tap("undo").status_code == 503


def test_connections_that_send_no_request_are_closed_and_keep_nobody_out(monkeypatch):
    monkeypatch.setattr("talebox.screen.server.IDLE_FOR", 3600)
    with Screen(toml=DUEL) as screen, ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", screen.port), 30)) for _ in range(220)
        ]
        idle[-1].sendall(b"GET / HT")
        wait_until(lambda: screen.box.get("/").status_code == 200)
        with screen.box.stream("GET", "/events") as response:
            stream = changes(response)
            next(stream)
            monkeypatch.setattr("talebox.screen.server.IDLE_FOR", 0.1)
            for connection in idle:
                with suppress(ConnectionResetError):
                    assert connection.recv(1) == b""
            caption(screen, "still here")
            assert next(stream)["caption"] == "still here"


def test_screens_are_limited_and_a_place_comes_free():
    def another():
        with screen.box.stream("GET", "/events") as response:
            return response.status_code

    with Screen(toml=DUEL) as screen, ExitStack() as stack:
        streams = [stack.enter_context(screen.box.stream("GET", "/events")) for _ in range(MOST_STREAMS)]
        assert {stream.status_code for stream in streams} == {200}
        assert another() == 429
        assert screen.tap("whose_turn").status_code == 200
        streams[0].close()
        wait_until(lambda: another() == 200)
