"""The real sounddevice, against a private PulseAudio server."""

import contextlib
import os
import signal
import threading
import time
from itertools import pairwise

import numpy as np
import psutil
import pytest
from scipy.signal import correlate

from tests.support.pulse import AVAILABLE, MICROPHONE, SPEAKER, Pulse, seconds_of_sound, wait_until
from voice.audio import SAMPLE_RATE, AudioError
from voice.io import levels
from voice.io.devices import list_devices
from voice.io.microphone import Microphone
from voice.io.player import Player, Sound

pytestmark = pytest.mark.skipif(not AVAILABLE, reason="PulseAudio is not installed")

# A sound server takes any format, so a raw USB device's refusals are added in front of the real stream.
FUSSY_DEVICE = """
import sounddevice
real = sounddevice.RawInputStream
def fussy(**settings):
    if (settings["samplerate"], settings["channels"]) != ({rate}, 2):
        raise sounddevice.PortAudioError("Invalid sample rate", -9997)
    return real(**settings)
sounddevice.RawInputStream = fussy
"""
WITHHELD_THRICE = """
from voice.workers import withheld
refusals = ["Allow it."] * 3
withheld.by_privacy_settings = lambda role: refusals and refusals.pop()
"""


@pytest.fixture
def pulse(monkeypatch):
    with Pulse() as pulse:
        for name, value in pulse.variables.items():
            monkeypatch.setenv(name, value)
        yield pulse


@contextlib.contextmanager
def opened(device, wait=False):
    device.open(wait)
    with contextlib.closing(device):
        yield device


def collect(microphone):
    blocks = []
    threading.Thread(target=lambda: blocks.extend(microphone.blocks()), daemon=True).start()
    return blocks


def tone(seconds, pitch=440):
    return (0.3 * np.sin(2 * np.pi * pitch * np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE)).astype(
        np.float32
    )


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples)


def test_devices_are_listed_and_a_wrong_name_lists_them_too(pulse, capfd):
    devices = list_devices()
    assert MICROPHONE in devices.microphones
    assert SPEAKER in devices.speakers
    assert SPEAKER not in devices.microphones
    with pytest.raises(AudioError, match=f"No microphone is called 'jabra'.*{MICROPHONE}"):
        Microphone("jabra").open()
    assert capfd.readouterr() == ("", "")


def test_without_portaudio(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(AudioError, match="apt install libportaudio2"):
        Microphone().open()


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_stereo_only_microphone_wired_to_its_right_channel(pulse, rate, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FUSSY_DEVICE.format(rate=rate))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with opened(Microphone("TABLE_mic")) as microphone:
        assert (microphone.device.rate, microphone.device.channels) == (rate, 2)
        blocks = collect(microphone)

        def is_heard():
            pulse.speak(np.stack([0 * tone(0.6), tone(0.6)], axis=1))
            return sum(block.samples.std() > 0.05 for block in blocks) > 5

        wait_until(is_heard)
    loudest = max(blocks, key=lambda block: np.abs(block.samples).sum())
    assert pitch_of(np.pad(loudest.samples, (0, SAMPLE_RATE))) == pytest.approx(440, abs=10)


def test_blocks_carry_what_was_played_ahead_of_its_echo(pulse):
    noise = np.random.default_rng(0).uniform(-0.3, 0.3, SAMPLE_RATE // 2).astype(np.float32)

    def lines_up():
        """Tried until the sound gets through unbroken, which a busy machine may not allow at first."""
        first = len(blocks)
        player.play(Sound(noise, SAMPLE_RATE, "Hush."))
        player.wait()
        assert not player.playing
        enough = len(blocks) + 25
        wait_until(lambda: len(blocks) > enough)
        taken = blocks[first:]
        heard = np.concatenate([block.samples for block in taken])
        played = np.concatenate([0 * b.samples if b.played is None else b.played for b in taken])
        likeness = np.abs(correlate(heard, played))
        delay = likeness.argmax() - (len(played) - 1)
        return likeness.max() > 20 * likeness.std() and 0 < delay < SAMPLE_RATE

    pulse.loop_back()
    with opened(Player(SPEAKER)) as player, opened(Microphone(MICROPHONE, player)) as microphone:
        blocks = collect(microphone)
        wait_until(lambda: len(blocks) > 20)
        wait_until(lines_up)
        wait_until(lambda: blocks[-1].box_words == "")
    assert {block.box_words for block in blocks} == {"", "Hush."}


def test_a_stop_cuts_the_sound_and_the_queue(pulse):
    with pulse.recording() as speaker, opened(Player()) as player:
        player.play(Sound(tone(60), SAMPLE_RATE))
        player.play(Sound(tone(60), SAMPLE_RATE))
        assert player.playing
        wait_until(lambda: speaker.seconds_of_sound > 0.2)
        player.stop()
        player.wait()
        speaker.wait_for_quiet(0.3)
        assert speaker.seconds_of_sound < 59
        assert pitch_of(speaker.samples) == pytest.approx(440, abs=20)


def test_the_lead_in_wakes_a_speaker_that_sleeps_on_silence(pulse):
    with pulse.recording() as speaker, opened(Player(lead_in=0.6)) as player:

        def is_awake_before_the_words():
            first = len(speaker.samples)
            player.play(Sound(tone(0.2), SAMPLE_RATE))
            player.wait()
            speaker.wait_for_quiet(0.5)
            samples = speaker.samples[first:]
            return seconds_of_sound(samples[: np.argmax(np.abs(samples) > 0.2)]) > 0.45

        wait_until(is_awake_before_the_words)


def test_devices_that_are_late_and_then_unplugged_in_mid_sound(pulse):
    pulse.stop()
    with pytest.raises(AudioError, match="microphone"):
        Microphone(MICROPHONE).open()
    inputs, outputs = [], []
    with (
        opened(Player(SPEAKER, outputs.append), wait=True) as player,
        opened(Microphone(MICROPHONE, player, inputs.append), wait=True) as microphone,
    ):
        assert inputs == outputs == [False]
        blocks = collect(microphone)
        pulse.start()
        wait_until(lambda: inputs[-1] and outputs[-1] and blocks)
        player.play(Sound(tone(20), SAMPLE_RATE, "A long tale."))
        pulse.remove_devices()
        wait_until(lambda: not (inputs[-1] or outputs[-1]))
        assert not player.playing
        before = len(blocks)
        pulse.restore_devices()
        wait_until(lambda: inputs[-1] and outputs[-1] and len(blocks) > before + 50)
    assert any(b.position > a.position + len(a.samples) for a, b in pairwise(blocks[before - 1 :]))


def test_a_box_that_waits_is_told_once_why_a_device_is_withheld(pulse, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(WITHHELD_THRICE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    reasons = []
    with opened(Microphone(MICROPHONE, on_withheld=reasons.append), wait=True) as microphone:
        wait_until(lambda: microphone.device)
    assert reasons == ["Allow it."]


def test_a_hung_sound_library_is_replaced(pulse, monkeypatch):
    monkeypatch.setattr("voice.io.devices.SECONDS_OF_SILENCE", 1.0)
    changes = []
    with opened(Microphone(MICROPHONE, None, changes.append)):
        [worker] = [child for child in psutil.Process().children() if MICROPHONE in child.cmdline()]
        worker.send_signal(signal.SIGSTOP)
        wait_until(lambda: changes[:2] == [False, True])
    assert not worker.is_running()


def test_audio_that_waited_too_long_is_dropped(pulse, monkeypatch):
    with opened(Microphone()) as microphone:
        monkeypatch.setattr("voice.io.microphone.STALE", SAMPLE_RATE // 2)
        blocks = microphone.blocks()
        first = next(blocks)
        time.sleep(1.2)
        assert next(blocks).position - first.position > SAMPLE_RATE // 4


def test_a_silent_microphone_measures_as_muted(pulse):
    samples = levels.record(None, 0.3)
    assert len(samples) >= 0.3 * SAMPLE_RATE
    assert levels.measure(samples).loudest_db < -90
