import threading

import numpy as np
import pytest
import soundfile

from voice.audio import AudioError
from voice.io.player import WavPlayer
from voice.tts.effects import EFFECTS, effect
from voice.tts.playback import CACHED_SENTENCES, Playback
from voice.tts.voices import SystemVoice


class HeldVoice:
    """Renders a sentence only when the test lets it."""

    sample_rate = 16_000

    def __init__(self, permits=10_000):
        self.permits = threading.Semaphore(permits)
        self.started = threading.Semaphore(0)
        self.rendered, self.pitches = [], []

    def render(self, text, speed=1.0, pitch=1.0):
        self.started.release()
        self.permits.acquire()
        if "broken" in text:
            raise AudioError("No voice.")
        self.rendered.append(text)
        self.pitches.append(pitch)
        return np.full(160, 0.5, np.float32)

    def close(self):
        pass


class NotedPlayer(WavPlayer):
    def __init__(self, path):
        super().__init__(path)
        self.words = []

    def play(self, sound):
        self.words.append(sound.words)
        super().play(sound)


@pytest.fixture
def player(tmp_path):
    return NotedPlayer(tmp_path / "out.wav")


def spoken(path, **settings):
    playback = Playback(SystemVoice(), WavPlayer(path))
    vars(playback).update(settings)
    playback.say("A hit! The goblin runs away.", ["dice"])
    playback.wait()
    playback.close()
    return soundfile.read(path)[0]


def test_speed_and_volume_reach_the_file(tmp_path):
    normal = spoken(tmp_path / "normal.wav")
    slow_and_quiet = spoken(tmp_path / "quiet.wav", speed=0.7, volume=0.5)
    loud = spoken(tmp_path / "loud.wav", volume=2.5)
    assert len(slow_and_quiet) > 1.2 * len(normal) > 2 * 22_050
    assert np.abs(slow_and_quiet).max() == pytest.approx(np.abs(normal).max() / 2, rel=0.05)
    assert loud.std() > 2 * normal.std()
    assert np.mean(np.abs(loud) > 0.999) < 0.001


def test_the_first_sentence_plays_while_the_second_is_rendered_and_a_stop_drops_the_rest(player):
    voice = HeldVoice(permits=1)
    playback = Playback(voice, player)
    playback.say("One. Two. Three.", ["hit"])
    assert voice.started.acquire(timeout=10)
    assert voice.started.acquire(timeout=10)
    assert player.words == ["", "One."]
    assert playback.speaking
    playback.stop()
    assert not playback.speaking
    playback.say("Four.")
    voice.permits.release(10)
    playback.wait()
    playback.close()
    assert player.words == ["", "One.", "Four."]


def test_recent_sentences_are_rendered_once(player):
    voice = HeldVoice()
    playback = Playback(voice, player)
    playback.prepare(["A hit!"])
    assert voice.started.acquire(timeout=10)
    playback.say("A hit! A hit!")
    playback.wait()
    assert (voice.rendered, player.words) == (["A hit!"], ["A hit!", "A hit!"])
    playback.say(" ".join(f"Line {number}." for number in range(CACHED_SENTENCES)) + " A hit!")
    playback.wait()
    playback.close()
    assert voice.rendered.count("A hit!") == 2


def test_a_failing_voice_is_reported_once_and_tried_again(player):
    troubles = []
    playback = Playback(HeldVoice(), player, troubles.append)
    playback.say("It is broken. Still broken. Mended.")
    playback.wait()
    playback.close()
    assert (troubles, player.words) == (["No voice."], ["Mended."])


def test_marks_follow_the_speaker_and_a_stop_passes_them_all(tmp_path):
    class SlowPlayer(WavPlayer):
        sounds_left = 0

        def play(self, sound):
            self.sounds_left += 1

    playback = Playback(HeldVoice(), speaker := SlowPlayer(tmp_path / "out.wav"))
    marks = [playback.say(text) for text in ("One. Two.", "Three.", "", "Four.", "Five.")]
    playback.wait()
    reached = []
    for _ in range(3):
        reached.append(playback.reached)
        speaker.sounds_left -= 1
    playback.stop()
    assert (marks, reached, playback.reached) == ([1, 3, 3, 4, 5], [1, 2, 3], 5)
    playback.close()


def test_the_same_words_at_another_pitch_are_rendered_afresh(player):
    playback = Playback(voice := HeldVoice(), player)
    for pitch in (1.0, 1.4, 1.0):
        playback.say("Hello!", pitch=pitch)
    playback.wait()
    playback.close()
    assert voice.pitches == [1.0, 1.4]


@pytest.mark.parametrize("name", EFFECTS)
def test_effects_are_short_audible_and_free_of_clicks_at_their_ends(name):
    sound = effect(name)
    assert len(sound.samples) / sound.rate < (1.5 if name == "fanfare" else 0.5)
    assert sound.samples.std() > 0.03
    assert np.abs(sound.samples[[0, -1]]).max() < 0.1
