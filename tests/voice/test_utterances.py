import tracemalloc

import numpy as np
import pytest

from tests.support.speech import silence, speak
from voice.audio import SAMPLE_RATE
from voice.frontend.voice_activity import FRAME, UtteranceDetector
from voice.frontend.voicing import voiced_seconds

SENTENCE = "the knight attacks the goblin"


def hiss(seconds, level):
    return np.random.default_rng(0).standard_normal(round(seconds * SAMPLE_RATE), np.float32) * level


def pushed(samples):
    detector = UtteranceDetector()
    for start in range(0, len(samples) - FRAME + 1, FRAME):
        detector.push(samples[start : start + FRAME])
    return detector


@pytest.mark.parametrize("noise", [0, 0.001, 0.02])
def test_the_span_is_where_the_voice_is(noise):
    samples = np.concatenate([silence(2), speak(SENTENCE), silence(1)])
    span = pushed(samples + hiss(len(samples) / SAMPLE_RATE, noise)).span
    assert span.start / SAMPLE_RATE == pytest.approx(2, abs=0.1)
    assert (len(samples) - span.end) / SAMPLE_RATE == pytest.approx(1, abs=0.15)


def test_a_murmur_drops_out_when_a_real_voice_follows():
    murmur = np.concatenate([silence(1), speak("hello there") / 100, silence(0.5)])
    assert pushed(murmur).span.start < 1.1 * SAMPLE_RATE
    assert pushed(np.concatenate([murmur, speak(SENTENCE)])).span.start > len(murmur) - 2 * FRAME


def test_a_long_pause_is_cut_short_for_the_recogniser():
    word = speak("goblin")
    clip, _ = pushed(np.concatenate([silence(1), word, silence(1.2), word, silence(1)])).sound_since(0)
    assert 2 * len(word) < len(clip) < 2 * len(word) + 1.1 * SAMPLE_RATE


def test_steady_noise_and_clicks_are_no_voice_and_are_not_kept():
    samples = hiss(60, 0.01)
    samples[::20_000] = 1
    tracemalloc.start()
    detector = pushed(samples)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert detector.span is None
    assert kept < 100_000


def test_speech_has_a_pitch_and_hiss_has_none():
    assert voiced_seconds(speak(SENTENCE)) > 0.7
    assert voiced_seconds(hiss(2, 0.1)) < 0.1
    assert voiced_seconds(silence(1)) == 0
