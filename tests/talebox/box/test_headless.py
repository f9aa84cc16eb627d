"""`talebox play --headless`, with a socket of the test's own in systemd's place."""

import logging
import socket
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from bench.soak.rig import Game, endless_table
from talebox.box import headless, restarts
from talebox.box.journal import JournalView, WordlessFormatter
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.running.playing import Setup
from talebox.settings import Settings
from tests.support.pulse import AVAILABLE, MICROPHONE, SPEAKER, Pulse, wait_until
from tests.support.speech import speak, write_speech
from tests.support.talk import Talk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
needs_pulse = pytest.mark.skipif(not AVAILABLE, reason="PulseAudio is not installed")


@pytest.fixture
def systemd(monkeypatch):
    """Gives the messages that have come since it was last called."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"{folder}/notify")
        manager.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("RUNTIME_DIRECTORY", folder)
        monkeypatch.setenv("WATCHDOG_USEC", "4")

        def messages():
            received = []
            with suppress(BlockingIOError):
                while True:
                    received.append(manager.recv(100).decode())
            return received

        yield messages


class Deaf:
    """For the tests that are not about hearing."""

    def can_hear(self, word):
        return True


@pytest.fixture
def start(home, monkeypatch):
    """Runs the box in this process on a sound file, and gives all that it said."""
    monkeypatch.setattr(headless, "log_to_journal", lambda: None)
    monkeypatch.setattr(headless.Headless, "_load_recogniser", lambda self: Deaf())

    def run(sentences=(), settings=None, **launch):
        said, audio = [], write_speech(home / "room.wav", sentences)
        monkeypatch.setattr(JournalView, "show", lambda self, reply, session: said.append(reply.said))
        setup = Setup(launch=Launch(**launch), settings=settings or Settings(), audio=audio, mute=True)
        headless.play_headless(setup, None)
        return " ".join(said)

    return run


@needs_pulse
def test_a_box_with_everything_wrong_waits_says_so_plays_and_stops_cleanly(home, systemd):
    table = endless_table(home)
    with closing(Session(Launch(table=table))) as earlier:
        earlier.type("the goblin takes 3 damage")
    settings = (
        f'microphone = "{MICROPHONE}"\nspeaker = "{SPEAKER}"\nengine = "vosk"\nbutton_pin = 17\nloudness = 3'
    )
    (home / "settings.toml").write_text(settings)

    def both_are(state):
        last = {line.split()[1]: line for line in list(game.log) if line.startswith("the ")}
        return all(f"is {state}" in last[device] for device in ("microphone", "speaker"))

    def is_obeyed():
        """A busy machine can break the sound up, so it is said until it is."""
        pulse.speak(speak("the knight attacks the goblin"))
        with suppress(TimeoutError):
            wait_until(lambda: "attack" in actions(), 10)
        return "attack" in actions()

    def actions():
        return [one["command"]["action"] for one in game.replies if one["outcome"] == "done"]

    with Pulse() as pulse:
        pulse.remove_devices()
        systemd()  # PulseAudio has said that it is ready too.
        env = pulse.variables | {"GPIOZERO_PIN_FACTORY": "missing"}
        with Game("--headless", "--table", table, env=env) as game:
            wait_until(lambda: "READY=1" in systemd())
            wait_until(lambda: "WATCHDOG=1" in systemd())
            assert game.lines == []

            pulse.restore_devices()
            with pulse.recording() as speaker:
                wait_until(lambda: speaker.seconds_of_sound > 1)
            wait_until(lambda: "the microphone is here\n" in game.log)
            greeting = game.line(0)["said"]
            for part in (
                'unknown key "loudness"',
                "built-in one",
                "button isn't working",
                "Welcome back",
            ):
                assert part in greeting

            pulse.remove_devices()
            wait_until(lambda: both_are("missing"))
            pulse.restore_devices()
            wait_until(lambda: both_are("here"))
            with pulse.recording() as speaker:
                wait_until(lambda: speaker.seconds_of_sound > 0.5)
                speaker.wait_for_quiet(2)
            wait_until(is_obeyed)

            game.process.terminate()
            assert game.wait() == 0
    assert game.log[-1] == "stopped\n"
    assert "knight" not in "".join(game.log).lower()


def test_a_bad_table_file_is_spoken_and_the_starter_table_is_played(start, home):
    (home / "ours.toml").write_text('[[heroes]]\nname = "Knight"\nharts = 3')
    said = start(table=home / "ours.toml")
    assert 'did you mean "hearts"' in said
    assert "the Ranger and Buzz" in said


def test_a_box_that_keeps_restarting_says_so_once_and_then_nothing(start, systemd, monkeypatch):
    said = [start() for _ in range(4)]
    assert ["Welcome" in one for one in said] == [True, True, False, False]
    assert "keep having to start again" in said[2]
    assert said[3] == ""
    monkeypatch.setattr(restarts, "FORGOTTEN_AFTER", 0)
    assert "Welcome" in start()


@needs_pulse
def test_a_game_that_cannot_start_says_why_the_first_time_only(home, systemd, monkeypatch):
    monkeypatch.setattr(headless, "log_to_journal", lambda: None)
    monkeypatch.setattr(headless.Headless, "_load_recogniser", lambda self: Deaf())
    monkeypatch.setattr(headless, "SECONDS_FOR_A_SPEAKER", 120)
    said = []
    monkeypatch.setattr(headless.Playback, "say", lambda self, text: said.append(text))
    launch = Launch(table=endless_table(home))
    with Pulse() as pulse, closing(Session(launch)):
        for name, value in pulse.variables.items():
            monkeypatch.setenv(name, value)
        systemd()
        for _ in range(2):
            with pytest.raises(headless.UserError):
                headless.play_headless(Setup(launch=launch, settings=Settings()), None)
    assert len(said) == 1
    assert "Talebox is already playing" in said[0]
    assert systemd() == []


def test_the_watchdog_goes_hungry_while_the_recogniser_hangs(home, systemd, monkeypatch):
    fed = []

    class Hanging(Deaf):
        def listen(self, graph):
            def fed_meanwhile():
                box.loop.post(lambda session: systemd() and None).result()
                for _ in range(2):
                    box.loop.post(lambda session: None).result()
                return "WATCHDOG=1" in systemd()

            fed.append(fed_meanwhile())
            monkeypatch.setattr(headless, "LONGEST_BLOCK", 0)
            fed.append(fed_meanwhile())
            box.loop.stop()
            raise RuntimeError

    monkeypatch.setattr(headless.Headless, "_load_recogniser", lambda self: Hanging())
    audio = write_speech(home / "room.wav", ["hello there"])
    with ExitStack() as cleanup:
        box = headless.Headless(Setup(launch=Launch(), settings=Settings(), audio=audio, mute=True), cleanup)
        box.run()
    assert fed == [True, False]
    assert "listening" not in [thread.name for thread in threading.enumerate()]


def test_a_crash_is_logged_by_place_and_never_by_its_words(start, monkeypatch, caplog):
    heard = "a family secret"

    def crash(self, graph):
        raise ValueError(heard) from KeyError(heard)

    monkeypatch.setattr(Deaf, "listen", crash, raising=False)
    with pytest.raises(SystemExit, match="1"):
        start(["hello"] * 4)
    log = "\n".join(map(WordlessFormatter().format, caplog.records))
    for part in ("crashed", "ValueError", "KeyError", "in crash"):
        assert part in log
    assert heard not in log


def test_the_journal_holds_kinds_of_command_and_no_words(caplog):
    caplog.set_level(logging.INFO)
    talk = Talk()
    for sentence in ("granny is in hospital", "rename the knight to Secret", "Secret attacks the goblin"):
        JournalView().show(talk.say(sentence), talk.session)
    assert caplog.messages == ["done: rename", "done: attack"]
