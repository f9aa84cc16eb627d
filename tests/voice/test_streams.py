import random

import numpy as np
import pytest

from voice.io.levels import measure
from voice.io.played import NO_WORDS, PlayedLog
from voice.workers.clock import BlockClock
from voice.workers.device import UnavailableError, choose
from voice.workers.streams import QUEUED_BLOCKS, Capture


def test_late_callbacks_do_not_move_the_clock_but_lost_audio_does():
    chance, clock = random.Random(1), BlockClock(640, memory=1.0)
    stamps = [clock.stamp(640 * n + (chance.choice([0, 100, 3000]) if n else 0)) for n in range(200)]
    assert stamps == [640 * n for n in range(200)]
    stamps = [clock.stamp(640 * n + 8000) for n in range(200, 240)]
    assert stamps[-1] == 640 * 239 + 8000


def test_the_callback_never_waits_for_a_full_queue():
    capture = Capture()
    for _ in range(2 * QUEUED_BLOCKS):
        capture(memoryview(b"\0\0"))
    assert capture.outbox.qsize() == QUEUED_BLOCKS


def test_an_exact_name_beats_a_longer_one():
    names = ["sysdefault", "USB PnP Sound Device: Audio (hw:1,0)", "default"]
    assert [choose(names, name, "microphone") for name in ("Default", " usb pnp")] == [2, 1]
    with pytest.raises(UnavailableError, match=r"is called 'jabra'\. Choose one of: sysdefault"):
        choose(names, "jabra", "microphone")


def test_the_log_gives_what_was_played_and_keeps_its_words_through_the_tail():
    log = PlayedLog(echo_tail=100 / 16_000)
    log.begin(np.arange(1, 51, dtype=np.float32), "Hello.", at=1000)
    log.finish(1003)
    words, played = log.during(998, 7)
    assert (words, list(played)) == ("Hello.", [0, 0, 1, 2, 3, 0, 0])
    assert [log.during(start, 10)[0] for start in (990, 1102, 1103)] == ["", "Hello.", ""]
    log.begin(np.ones(10, np.float32), "", at=2000)
    assert log.during(2000, 10)[0] == NO_WORDS


def test_a_sound_that_is_held_up_keeps_its_words_until_it_really_ends():
    log = PlayedLog(echo_tail=0)
    log.begin(np.ones(10, np.float32), "Hello.", at=0)
    assert log.during(500, 10)[0] == "Hello."
    log.finish(600)
    log.finish(900)
    assert [log.during(start, 10)[0] for start in (590, 600)] == ["Hello.", ""]


def test_levels():
    tone = np.sin(np.arange(8000) * 0.1).astype(np.float32)
    clean = measure(np.concatenate([tone * 0.001, tone * 0.1]))
    assert (round(clean.loudest_db), round(clean.background_db), clean.clipped_share) == (-23, -63, 0)
    assert measure(np.clip(tone * 2, -1, 1)).clipped_share > 0.6
    assert measure(tone * 0).loudest_db == pytest.approx(-100)
