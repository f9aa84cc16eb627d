"""The guard alone, in a synthetic room. tests/bench/test_echo.py adds the recogniser."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.room import EchoPath, Scene, synthetic_response
from tests.support.speech import speak
from voice.audio import SAMPLE_RATE, Block
from voice.frontend.echo import EchoGuard
from voice.frontend.echo.canceller import LONGEST_DELAY
from voice.io.player import ECHO_TAIL

ROOM = synthetic_response(1)
LINES = {
    0.5: "Welcome, brave heroes. Two goblins jump out from behind a barrel.",
    6.5: "The knight attacks the goblin. Say stop, wait or undo.",
    12.5: "A four, plus two makes six. The goblin drops his spoon.",
}


@pytest.fixture
def scene():
    scene = Scene(20)
    for at, line in LINES.items():
        scene.box_says(at, speak(line), line)
    return scene


def guarded(blocks):
    guard = EchoGuard()
    return [guard.feed(block) for block in blocks]


def joined(blocks):
    return np.concatenate([block.samples for block in blocks])


def seconds_above_the_room(samples, scene):
    frames = samples[: len(samples) // 512 * 512].reshape(-1, 512)
    return np.sum(frames.std(axis=1) > 3 * scene.hiss().std()) * 512 / SAMPLE_RATE


def clarity_db(samples, scene):
    talking = np.flatnonzero(scene.people)
    person = scene.people[talking]
    return 20 * np.log10(person.std() / (samples[talking] - person).std())


@pytest.mark.parametrize(("delay", "drift"), [(0, 0), (0.3, 50), (1, 0)])
def test_echo_is_silenced_and_a_quieter_person_is_kept(scene, delay, drift):
    scene.person_says(14 + delay, speak("Stop", "en-gb+f2"))
    echo = scene.echo(EchoPath(ROOM, delay, louder_db=6, drift_ppm=drift))
    blocks = guarded(scene.blocks(echo + scene.hiss()))
    samples = joined(blocks)
    assert seconds_above_the_room(samples[: 13 * SAMPLE_RATE], scene) < 0.2
    assert clarity_db(samples, scene) > 6
    assert [b.position for b in blocks] == [0, *np.cumsum([len(b.samples) for b in blocks[:-1]])]
    assert len(samples) == len(scene.played)

    end_of_echo = 12.5 + len(speak(LINES[12.5])) / SAMPLE_RATE + delay
    last_marked = max(b.position + len(b.samples) for b in blocks if b.box_words) / SAMPLE_RATE
    assert last_marked == pytest.approx(end_of_echo + ECHO_TAIL, abs=0.12)


def test_with_headphones_speech_passes_and_the_tail_is_short(scene):
    scene.person_says(8, speak("Stop", "en-gb+f2"))
    blocks = guarded(scene.blocks(scene.hiss()))
    assert clarity_db(joined(blocks), scene) > 20
    end = 12.5 + len(speak(LINES[12.5])) / SAMPLE_RATE
    assert max(b.position for b in blocks if b.box_words) / SAMPLE_RATE < end + ECHO_TAIL + 0.1


def test_an_echo_that_cannot_be_modelled_is_dropped_whole(scene):
    echo = scene.echo(EchoPath(ROOM, 0.8, louder_db=6))
    scrambled = echo * np.random.default_rng(2).choice(np.float32([-1, 1]), len(echo))
    assert seconds_above_the_room(joined(guarded(scene.blocks(scrambled + scene.hiss()))), scene) == 0


@pytest.mark.parametrize("change", [{"delay": 0.45}, {"response": synthetic_response(2)}, {"louder_db": 14}])
def test_a_change_in_mid_sentence_lets_little_through_and_is_learnt(scene, change):
    path = EchoPath(ROOM, 0.2, louder_db=6)
    moment = round(7.6 * SAMPLE_RATE)
    echo = np.concatenate([scene.echo(path)[:moment], scene.echo(replace(path, **change))[moment:]])
    scene.person_says(15, speak("Stop", "en-gb+f2"))
    samples = joined(guarded(scene.blocks(echo + scene.hiss())))
    assert seconds_above_the_room(samples[: 14 * SAMPLE_RATE], scene) < 0.3
    assert clarity_db(samples, scene) > 6


def test_lost_audio_lets_no_echo_through(scene):
    blocks = scene.blocks(scene.echo(EchoPath(ROOM, 0.8, louder_db=6)) + scene.hiss())
    kept = [block for block in blocks if not 8 < block.position / SAMPLE_RATE < 9]
    assert seconds_above_the_room(joined(guarded(kept)), scene) < 0.1


def test_playback_with_no_record_of_what_was_played_is_dropped():
    loud = np.full(640, 0.5, np.float32)
    blocks = guarded(Block(loud, 640 * n, "Hello." if n < 20 else "") for n in range(100))
    assert not joined(blocks)[: 640 * 19 + LONGEST_DELAY].any()
    assert np.array_equal(blocks[-1].samples, loud)


def test_a_quiet_box_changes_nothing():
    block = Block(np.ones(640, np.float32), 1280)
    assert EchoGuard().feed(block) is block
