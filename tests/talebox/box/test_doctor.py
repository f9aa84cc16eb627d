import sys
import threading

import numpy as np
import pytest

from talebox.doctor import machine, sound
from talebox.doctor.hearing import check_hearing, judge_speed
from talebox.running import markers
from talebox.settings import Settings
from tests.support.pulse import AVAILABLE, Pulse, wait_until
from tests.support.speech import silence, speak
from voice.io.levels import measure

needs_pulse = pytest.mark.skipif(not AVAILABLE, reason="PulseAudio is not installed")
SENTENCE = "the knight attacks the goblin"


@pytest.fixture
def pulse(monkeypatch):
    with Pulse() as pulse:
        for name, value in pulse.variables.items():
            monkeypatch.setenv(name, value)
        yield pulse


@needs_pulse
def test_a_machine_that_can_play(talebox, pulse):
    done = threading.Event()

    def talk():
        while not done.is_set():
            pulse.speak(np.concatenate([speak(SENTENCE), silence(1.5)]))

    talker = threading.Thread(target=talk)
    talker.start()
    try:
        with pulse.recording() as speaker:
            status, said = talebox("doctor")
            wait_until(lambda: speaker.seconds_of_sound > 0.5)
    finally:
        done.set()
        talker.join()
    assert status == 0, said
    passed = {line.split()[1] for line in said.splitlines() if line.startswith("ok")}
    # Its level depends on which four seconds it caught, and is judged below.
    assert "Microphone" in said
    assert passed >= {"Libraries", "Saves", "Voice", "Speaker", "Models", "Hearing"}
    assert "Speed" in said


@needs_pulse
def test_a_device_that_is_not_there_is_a_fault_that_lists_the_others(pulse):
    findings = sound.check_devices(Settings(microphone="jabra", speaker="jabra"), None, print)
    faults = [finding for finding in findings if finding.verdict == "fault"]
    assert [fault.subject for fault in faults] == ["Speaker", "Microphone"]
    assert all("Choose one of" in fault.text for fault in faults)


def test_every_fault_is_listed_and_the_status_is_1(talebox, home, monkeypatch):
    (home / "settings.toml").write_text("speakr = 1")
    (home / "saves").touch()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    status, said = talebox("doctor", "--table", "nowhere.toml")
    assert status == 1
    for part in (machine.REINSTALL, 'did you mean "speaker"', "nowhere.toml", "cannot be saved", "3 faults"):
        assert part in said


@pytest.mark.parametrize(
    ("gain", "noise", "verdict", "words"),
    [
        (0, 0, "fault", "unmute"),
        (0.003, 0.00002, "warning", "gain up"),
        (0, 0.01, "warning", "No voice"),
        (10, 0.001, "warning", "gain down"),
        (1, 0.001, "ok", "good level"),
    ],
)
def test_microphone_levels(gain, noise, verdict, words):
    samples = gain * np.concatenate([speak(SENTENCE), silence(2)])
    samples += np.random.default_rng(1).normal(0, noise, len(samples))
    finding = sound.judge_levels(measure(np.clip(samples, -1, 1)))
    assert (finding.verdict, words in finding.text) == (verdict, True)


def test_it_tells_why_the_box_is_not_listening_and_the_cure():
    assert list(machine.check_listening(Settings())) == []
    markers.muted().set(True)
    muted, unpushable = machine.check_listening(Settings(push_to_talk=True))
    assert str(markers.muted().path) in muted.text
    assert "button_pin" in unpushable.text


def test_a_missing_model_and_a_slow_machine_have_cures():
    missing = next(check_hearing(Settings(engine="vosk")))
    assert (missing.verdict, "talebox models get vosk" in missing.text) == ("fault", True)
    assert [judge_speed(seconds).verdict for seconds in (0.3, 3)] == ["ok", "warning"]
