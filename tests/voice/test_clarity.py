import numpy as np

from tests.support.speech import silence, speak
from voice.audio import SAMPLE_RATE
from voice.frontend.dereverberation import clarified


def test_an_echo_s_tail_is_turned_down_and_the_timing_is_kept():
    word = speak("goblin")
    seconds = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    room = np.random.default_rng(0).normal(size=len(seconds)) * 10 ** (-3 * seconds / 0.6)
    echoing = np.convolve(word, room).astype(np.float32)
    clearer = clarified(echoing)
    brighter = np.diff(echoing, prepend=0)

    def tail(samples):
        return samples[len(word) :].std() / samples.std()

    assert len(clearer) == len(echoing)
    assert np.corrcoef(clearer, brighter)[0, 1] > 0.8
    assert tail(clearer) < 0.8 * tail(brighter)


def test_silence_stays_silent():
    assert not clarified(silence(1)).any()
