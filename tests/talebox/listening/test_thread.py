"""The listening thread's timers, buttons and faults, with the real recogniser."""

import copy
import threading
from concurrent.futures import Future

import numpy as np
import pytest

from talebox.conversation.loop import Loop
from talebox.listening import keeping_up, thread
from talebox.listening.thread import MOST_RESTARTS_RUNNING, ListeningThread
from talebox.notices import Notice
from talebox.running.controls import Controls
from talebox.settings import Settings
from tests.support.speech import silence, speak
from tests.support.talk import Talk
from voice.asr.engines import load_recogniser
from voice.audio import SAMPLE_RATE, Block

ATTACK = "the knight attacks the goblin"
BLOCK = 4096
NO_TIMERS = {"nudge_after": 0, "doze_after": 0}


@pytest.fixture(scope="module")
def recogniser():
    return load_recogniser("moonshine")


class AtOnce(Loop):
    """Does each job as it is posted, so that a scene needs no threads."""

    def post(self, job):
        done = Future()
        done.set_result(self.do(job))
        return done


class Room:
    def __init__(self, load, *, is_live=False, **settings):
        self.loop = AtOnce(Talk(wake_word=settings.get("wake_word")).session)
        self.listener = ListeningThread(self.loop, load, Settings(**settings), is_live=is_live)
        self.button = Controls(self.loop, self.listener, None)
        self.loop.views += [self, self.listener]
        self.told = []
        self.position = 0

    def show(self, reply, session):
        first = reply.events[0] if reply.events else None
        if reply.order:
            self.told.append(reply.order.action)
        elif first:
            self.told.append(first.about if isinstance(first, Notice) else type(first).__name__)

    def play(self, *scene):
        """A sentence, samples, seconds of quiet, or something to do. Gives what the box did meanwhile."""
        self.told = []
        self.listener.run(self._blocks(scene))
        return self.told

    def _blocks(self, scene):
        for part in scene:
            if callable(part):
                part()
                continue
            if isinstance(part, str):
                part = np.concatenate([silence(0.7), speak(part), silence(2)])
            samples = part if isinstance(part, np.ndarray) else silence(part)
            for start in range(0, len(samples), BLOCK):
                block = Block(samples[start : start + BLOCK], self.position)
                self.position += len(block.samples)
                yield block

    def typing(self, text):
        return lambda: self.loop.do(lambda session: session.type(text))

    def losing(self, seconds):
        return lambda: setattr(self, "position", self.position + seconds * SAMPLE_RATE)


@pytest.fixture
def room(recogniser):
    return lambda **settings: Room(lambda: recogniser, **settings)


def test_it_nudges_once_for_each_silence(room):
    table = room(nudge_after=3, doze_after=0)
    assert table.play(2.5) == []
    assert table.play(10) == ["suggest"]
    assert table.play(table.typing("who is left"), 10) == ["who_is_left", "Offered"]


def test_a_question_lapses_even_while_muted(room):
    table = room(**NO_TIMERS)
    table.play(table.typing("goodbye"), table.button.hold, 19)
    assert table.loop.session.question
    table.play(2)
    assert not table.loop.session.question


def test_it_dozes_until_called_and_then_dozes_again(room):
    table = room(nudge_after=0, doze_after=8)
    assert table.play(9, ATTACK, 9) == ["dozing"]
    assert table.play("resume the game", 9) == ["wake", "dozing"]
    assert table.play(table.button.enter) == ["wake"]


def test_time_spent_unplugged_or_muted_is_no_silence(room):
    table = room(nudge_after=3, doze_after=5)
    assert table.play(1, table.losing(3600), 1) == []
    assert table.play(table.button.hold, 10, table.button.hold, 2) == ["muted", "wake"]


def test_a_sentence_with_a_hole_in_it_is_not_obeyed(room):
    table = room(**NO_TIMERS)
    assert table.play(1, speak(ATTACK), table.losing(60), 3) == []
    assert table.play(1, speak(ATTACK), table.button.hold, 1, table.button.hold, 3) == ["muted", "wake"]


def test_muted_it_hears_nothing_even_after_a_tap(room):
    table = room(**NO_TIMERS)
    table.button.has_button = True
    assert table.play(table.button.hold, ATTACK, table.button.enter, ATTACK) == ["muted", "muted"]
    assert table.play(table.button.hold, ATTACK) == ["wake", "attack"]


def test_one_push_is_good_for_one_sentence_and_needs_no_wake_word(room):
    table = room(push_to_talk=True, wake_word="narrator", **NO_TIMERS)
    assert table.play(ATTACK, table.button.enter, ATTACK, "whose turn is it") == ["attack"]
    assert table.play(table.button.enter, 9, "whose turn is it") == []


def test_a_microphone_that_gives_nothing_is_mentioned_once(room):
    hiss = np.random.default_rng(1).normal(0, 0.001, 25 * SAMPLE_RATE).astype(np.float32)
    assert room(is_live=True, **NO_TIMERS).play(45) == ["microphone_silent"]
    assert room(is_live=True, **NO_TIMERS).play(hiss, 25) == []
    assert room(is_live=False, **NO_TIMERS).play(25) == []


class Crashing:
    def listen(self, graph):
        return self

    def feed(self, samples):
        pass

    def recognise(self):
        raise RuntimeError


def test_a_crashed_recogniser_is_loaded_again(recogniser):
    table = Room(iter([Crashing(), recogniser]).__next__, **NO_TIMERS)
    assert table.play(ATTACK, ATTACK) == ["hearing_restarted", "attack"]


def test_one_that_always_crashes_is_given_up():
    table = Room(Crashing, **NO_TIMERS)
    with pytest.raises(RuntimeError):
        table.play(*[ATTACK] * (MOST_RESTARTS_RUNNING + 1))
    assert table.told == ["hearing_restarted"] * MOST_RESTARTS_RUNNING


def test_a_hang_shows_and_what_was_being_worked_out_is_dropped_by_mute(recogniser):
    entered, released = threading.Event(), threading.Event()

    class Hanging:
        calibration = recogniser.calibration

        def listen(self, graph):
            entered.set()
            released.wait()
            return recogniser.listen(graph)

    table = Room(Hanging, **NO_TIMERS)
    listening = threading.Thread(target=table.play, args=[ATTACK])
    listening.start()
    entered.wait()
    assert table.listener.seconds_busy > 0
    table.button.hold()
    released.set()
    listening.join()
    assert table.listener.seconds_busy == 0
    assert table.told == ["muted"]


@pytest.mark.parametrize(
    ("is_live", "seconds", "changes"), [(True, -1, True), (False, -1, False), (True, 999, False)]
)
def test_a_live_game_that_cannot_keep_up_changes_to_the_lighter_model(
    recogniser, monkeypatch, is_live, seconds, changes
):
    lighter = copy.copy(recogniser)
    monkeypatch.setattr(keeping_up, "SLOW_SECONDS", seconds)
    monkeypatch.setattr(thread, "lighter_recogniser", lambda _: lighter)
    room = Room(lambda: recogniser, is_live=is_live, **NO_TIMERS)
    assert room.play(*["whose turn is it?"] * 4) == ["whose_turn"] * 4
    assert (room.listener.recogniser is lighter) == changes
