"""Every privacy control fails closed, and the box says what is wrong."""

import os
import sys
import threading
from contextlib import ExitStack, contextmanager

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from hypothesis import given
from hypothesis import strategies as st

from talebox.box import headless
from talebox.cli.play import _settings
from talebox.conversation.matches import Launch
from talebox.errors import UserError
from talebox.running import markers, pins
from talebox.running.playing import Setup
from talebox.salvage import magic_word_in, push_to_talk_in, wake_word_in
from talebox.settings import Settings, load_settings, salvage_settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the box is Linux's")

GUARDED = 'wake_word = "jarvis"\nmagic_word = "bananas"\n[[heroes]]\nname = "Knight"\n'


class Box(headless.Headless):
    """The real box and pins, with a microphone that gives nothing."""

    def _load_recogniser(self):
        return type("Recogniser", (), {"can_hear": lambda self, word: True})()

    def _open_microphone(self):
        self._microphone = type("Microphone", (), {"blocks": lambda self: None})()

    def _text_view(self):
        self.said = []
        return self

    def show(self, reply, session):
        self.said.append(reply.said)

    def _begin(self):
        super()._begin()
        self.loop.post(lambda session: self.has_begun.set())

    def do(self, job):
        return self.loop.post(job).result()

    def type(self, text):
        return self.do(lambda session: session.type(text))

    def hold_the_button(self):
        self._controls.hold()
        self.do(lambda session: None)

    @property
    def wake_word(self):
        return self.loop.session.matches.grammar.wake_word


@pytest.fixture
def box(home, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr("sys.path", list(sys.path))

    @contextmanager
    def switched_on(settings="", table=None):
        (home / "settings.toml").write_text(settings)
        if table is not None:
            (home / "ours.toml").write_text(table)
        found, mistake = _settings(forgiving=True)
        path = home / "ours.toml"
        uses_table = table is not None or markers.guarded_table().is_set
        launch = Launch(table=path if uses_table else None, wake_word=found.wake_word)
        begun, made = threading.Event(), []

        def run():
            try:
                with ExitStack() as cleanup:
                    made.append(Box(Setup(launch=launch, settings=found, mute=True), cleanup, mistake))
                    made[0].has_begun = begun
                    made[0].run()
            finally:
                begun.set()

        (thread := threading.Thread(target=run)).start()
        begun.wait()
        try:
            yield made[0]
        finally:
            made[0].loop.stop()
            thread.join()

    return switched_on


def break_the_pins(monkeypatch):
    monkeypatch.setattr(pins, "_gpiozero", lambda: 1 / 0)


def test_mute_lasts_through_restarts_until_the_button_is_held_again(box):
    with box("button_pin = 17") as first:
        assert first.activity() == "listening"
        first.hold_the_button()
    with box("button_pin = 17") as second:
        assert second.activity() == "muted"
        assert "Hold my button" in second.said[0]
        second.hold_the_button()
    with box("button_pin = 17") as third:
        assert third.activity() == "listening"


def test_mute_outlasts_the_button_and_enter_ends_it(box, monkeypatch):
    with box("button_pin = 17") as first:
        first.hold_the_button()
    break_the_pins(monkeypatch)
    with box("button_pin = 17") as second:
        assert second.activity() == "muted"
        assert "doctor" in second.said[0]
        second._controls.enter()
        assert second.activity() == "listening"
    assert not markers.muted().is_set


def test_a_box_whose_card_could_not_have_kept_a_mute_starts_muted(box, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)
    with box("button_pin = 17") as one:
        assert one.activity() == "muted"
        one.hold_the_button()
        assert one.activity() == "listening"
        one.hold_the_button()
        assert "can't save that" in one.said[-1]
    with box() as without_a_button:
        assert without_a_button.activity() == "listening"


@pytest.mark.parametrize("button", ["button_pin = 17", "buton_pin = 17", "button_pin = 99", ""])
def test_push_to_talk_holds_with_no_working_button(box, monkeypatch, button):
    break_the_pins(monkeypatch)
    with box(f"push_to_talk = true\n{button}") as one:
        assert one.activity() == "waiting"
        assert "can't hear you yet" in one.said[0]


def test_stop_listening_holds_until_wake_up(box):
    with box() as first:
        first.type("stop listening")
    with box() as second:
        assert second.activity() == "paused"
        assert second.said == ['I am still asleep. Say "wake up" when you want to play.']
        assert second.type("the knight attacks the goblin").outcome != "done"
        second.type("wake up")
    with box() as third:
        assert third.activity() == "listening"


def test_a_crash_does_not_wake_a_dozing_box_but_switching_it_on_does(box, home, monkeypatch):
    for boot in ("one", "two"):
        (home / boot).mkdir()
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(home / "one"))
    with box() as first:
        first.do(lambda session: session.doze())
    with box() as after_a_crash:
        assert after_a_crash.activity() == "paused"
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(home / "two"))
    with box() as next_week:
        assert next_week.activity() == "listening"


@pytest.mark.parametrize(
    "line",
    [
        "push_to_tlak = true",
        "push_to_talk = ture",
        "push_to_talk = True",
        'push_to_talk = "maybe"',
        "push to talk: yes",
        "push_to_talk true",
        "push_to_talk",
        "ptt = true",
        "[settings]\npush_to_talk = true",
        "push_to_talk = true\npush_to_talk = false",
        "push_to_talk = true\nspeaker = USB",
        'wake_word = ""',
        "wake_word =",
    ],
)
def test_no_mistake_in_the_settings_turns_into_always_listening(home, line):
    (home / "settings.toml").write_text(f"button_pin = 17\n{line}")
    assert salvage_settings() == Settings(button_pin=17, push_to_talk=True)


@pytest.mark.parametrize("line", ["loudness = 3", "push_to_talk = False", "# push_to_talk = true\nspeaker ="])
def test_a_mistake_elsewhere_does_not_stop_a_box_listening(home, line):
    (home / "settings.toml").write_text(f'microphone = "USB"\n{line}')
    assert salvage_settings() == Settings(microphone="USB")


@pytest.mark.parametrize(
    "line",
    ['wake_wrod = "jarvis"', "wake_word = jarvis", "Wake word: \u201cjarvis\u201d", 'wake_word = "jarvis'],
)
def test_a_mistyped_wake_word_is_still_needed(home, line):
    (home / "settings.toml").write_text(line)
    assert salvage_settings() == Settings(wake_word="jarvis")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.mkdir(),
        lambda path: path.symlink_to("gone"),
        lambda path: path.write_bytes(bytes(60)),
        lambda path: path.with_name("settings.toml.txt").write_text("push_to_talk = true"),
    ],
)
def test_settings_that_cannot_be_read_might_have_asked_for_anything(home, spoil):
    spoil(home / "settings.toml")
    with pytest.raises(UserError):
        load_settings()
    assert salvage_settings().push_to_talk


@given(st.data())
def test_no_single_slip_of_the_finger_hides_a_control(data):
    line, seek = data.draw(
        st.sampled_from(
            [
                ("push_to_talk = true", push_to_talk_in),
                ('wake_word = "jarvis"', wake_word_in),
                ('magic_word = "bananas"', magic_word_in),
            ]
        )
    )
    place = data.draw(st.integers(0, len(line)))
    slip = data.draw(st.sampled_from(["", *"az_- .,:=[\"'\\/1"]))
    assert seek(line[:place] + slip + line[place + data.draw(st.integers(0, 1)) :]).is_on


@pytest.mark.parametrize(
    "table",
    [
        GUARDED + "harts = 3",
        GUARDED + "hearts = = 3",
        'phrases = "gone.toml"\n' + GUARDED,
        GUARDED.replace("magic_word", "magik_word").replace("wake_word", "wakeword"),
        GUARDED.replace('"', ""),
        '[[heroes]]\nname = "Knight"\nwake_word = "jarvis"\nmagic_word = ["bananas"]',
    ],
)
def test_a_broken_table_keeps_its_wake_and_magic_words(box, table, caplog):
    with box('wake_word = "computer"', table) as one:
        assert "can't use your table file" in one.said[0]
        assert "bananas" not in one.said[0] + caplog.text
        assert one.wake_word == "jarvis"
        one.type("the knight attacks the goblin")
        assert one.type("undo").outcome == "refused"
        assert one.type("bananas undo").outcome == "done"


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_a_guarded_table_that_has_gone_leaves_the_box_closed(box, home, spoil):
    with box(table=GUARDED):
        pass
    spoil(home / "ours.toml")
    with box("button_pin = 17") as one:
        assert one.activity() == "waiting"
        assert "after a push of my button" in one.said[0]
        one.type("the knight attacks the goblin")
        assert one.type("undo").outcome == "refused"
    assert not any(b"bananas" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_a_broken_table_that_had_no_such_words_plays_on_freely(box):
    with box(table='[[heroes]]\nname = "Knight"\nmagic = 3\nwake_after = 2') as one:
        one.type("the knight attacks the goblin")
        assert (one.activity(), one.wake_word, one.type("undo").outcome) == ("listening", None, "done")
