import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import platformdirs
import psutil
import pytest

from tests.support.pulse import wait_until
from voice.audio import AudioError
from voice.tts import voices
from voice.tts.pitch import character_pitch
from voice.tts.speakable import LONGEST_SENTENCE, in_words, plain, sentences
from voice.tts.voices import MOST_FAILURES_RUNNING, PiperVoice, SystemVoice, load_voice

PIPER_MODEL = Path(platformdirs.user_cache_dir("talebox-bench")) / "voices" / "en_US-ljspeech-medium.onnx"
LINE = "The goblin drops his spoon and runs away."


@pytest.fixture
def voice():
    voice = SystemVoice()
    yield voice
    voice.close()


def seconds(voice, text, speed=1.0):
    return len(voice.render(text, speed)) / voice.sample_rate


def speech_workers(parent=None, name="system_voice"):
    children = (parent or psutil.Process()).children()
    return [
        c for c in children if c.status() != psutil.STATUS_ZOMBIE and f"voice.workers.{name}" in c.cmdline()
    ]


def test_every_line_is_whole_from_the_first_on(voice, capfd):
    lengths = [seconds(voice, LINE) for _ in range(5)]
    assert min(lengths) > 2
    assert max(lengths) - min(lengths) < 0.1
    assert seconds(voice, f"{LINE} {LINE}") > 2 * min(lengths)
    assert capfd.readouterr() == ("", "")


def test_every_change_of_speed_takes_at_once(voice):
    for _ in range(25):
        assert seconds(voice, LINE, 0.7) > 3.4
        assert seconds(voice, LINE, 1.4) < 2.2


def test_speed(voice):
    assert seconds(voice, LINE, 0.7) > 1.2 * seconds(voice, LINE) > 1.44 * seconds(voice, LINE, 1.4)


@pytest.mark.parametrize("text", ["", " ... ", "🐉", "\x00"])
def test_no_words_are_no_sound(voice, text):
    assert seconds(voice, text) == 0


def test_names_give_the_engine_no_orders(voice):
    assert seconds(voice, "\x0180S Sir\x00 [[Bob]] <b>\ud800") == pytest.approx(
        seconds(voice, "80S Sir Bob b"), abs=0.05
    )


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_hung_worker_is_replaced(fault):
    others = speech_workers()
    voice = SystemVoice(time_limit=1.5)
    length = seconds(voice, LINE)
    [worker] = set(speech_workers()) - set(others)
    worker.send_signal(fault)
    assert seconds(voice, LINE) == pytest.approx(length, abs=0.1)
    assert not worker.is_running()
    voice.close()
    assert speech_workers() == others


def test_the_worker_dies_with_its_parent_and_leaves_no_files(tmp_path):
    script = (
        "from voice.tts.voices import *; v = SystemVoice(); v.render('Hello'); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=env, **pipes) as parent:
        parent.stdout.readline()
        [worker] = speech_workers(psutil.Process(parent.pid))
        parent.kill()

    def gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(gone)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_engine_is_named_with_its_cure(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("def init(_): raise RuntimeError('no espeak')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(AudioError, match="apt install espeak-ng"):
        SystemVoice().render(LINE)


def test_pyttsx3_takes_over_from_a_broken_piper(tmp_path):
    (tmp_path / "voice.onnx").write_text("half a download")
    troubles = []
    voice = load_voice(tmp_path / "voice.onnx", troubles.append)
    assert seconds(voice, LINE) > 2
    assert seconds(voice, "Again.") > 0.2
    voice.close()
    [trouble] = troubles
    assert "talebox models get voice" in trouble


def fundamental(samples, rate):
    """The median pitch of the loud frames, by autocorrelation."""
    frames = samples[: len(samples) // 1024 * 1024].reshape(-1, 1024)
    loud = frames[frames.std(axis=1) > frames.std()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2048)) ** 2)
    shortest = rate // 400
    return rate / np.median(shortest + likeness[:, shortest : rate // 60].argmax(axis=1))


needs_piper = pytest.mark.skipif(not PIPER_MODEL.exists(), reason="no Piper voice is on this machine")


@pytest.mark.parametrize("model", [None, pytest.param(PIPER_MODEL, marks=needs_piper)])
def test_characters_speak_higher_or_lower_than_the_narrator_at_much_the_same_pace(model):
    with closing(PiperVoice(model) if model else SystemVoice()) as voice:
        giant, narrator, mouse = (voice.render(LINE, pitch=pitch) for pitch in (0.76, 1.0, 1.32))
    low, middle, high = (fundamental(take, voice.sample_rate) for take in (giant, narrator, mouse))
    assert low * 1.1 < middle < high / 1.1
    assert [len(giant), len(mouse)] == pytest.approx([len(narrator)] * 2, rel=0.3)
    assert 0.5 < np.abs(narrator).max() < 0.7


def test_a_character_keeps_one_pitch_which_is_never_the_narrators():
    names = [f"Goblin {number}" for number in range(30)]
    assert character_pitch("Troll") == character_pitch("troll")
    assert max(character_pitch(name, "big") for name in names) < 0.89
    assert min(character_pitch(name, "small") for name in names) > 1.12
    assert not any(0.89 < character_pitch(name) < 1.12 for name in names)
    assert len(set(map(character_pitch, names))) > 2


FAULTY_PIPER = """
import os, time, types
SynthesisConfig = dict
class PiperConfig:
    from_dict = lambda _: types.SimpleNamespace(length_scale=1)
class PiperVoice(types.SimpleNamespace):
    def synthesize_wav(self, text, wav, manner):
        if text == "Crash.": os._exit(1)
        if text == "Hang.": time.sleep(1000)
        while text == "Spin.": pass
        wav.setparams((1, 2, 22050, 0, "NONE", ""))
        wav.writeframes(b"\\0\\x40" * 100)
"""
FROM_PIPER = 100


@pytest.fixture
def faulty_piper(tmp_path, monkeypatch):
    (tmp_path / "piper.py").write_text(FAULTY_PIPER)
    (tmp_path / "onnxruntime.py").write_text(
        "class SessionOptions:\n def add_session_config_entry(*_): pass\nInferenceSession = slice"
    )
    (tmp_path / "voice.onnx.json").write_text("{}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(voices, "PiperVoice", lambda model: PiperVoice(model, time_limit=0.5))
    troubles = []
    with closing(load_voice(tmp_path / "voice.onnx", troubles.append)) as voice:
        yield voice, troubles


def test_a_line_on_which_piper_ends_or_hangs_is_still_said_and_the_next_is_pipers(faulty_piper):
    voice, troubles = faulty_piper
    for fault in ("Crash.", "Hang.", "Spin."):
        assert seconds(voice, fault) > 0.2
        assert len(voice.render(LINE)) == FROM_PIPER
    assert troubles == []
    assert len(speech_workers(name="natural_voice")) == 1


def test_a_piper_that_keeps_failing_is_given_up_with_one_word(faulty_piper):
    voice, troubles = faulty_piper
    for _ in range(MOST_FAILURES_RUNNING + 1):
        assert seconds(voice, "Crash.") > 0.2
    assert seconds(voice, LINE) > 2
    assert len(troubles) == 1


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Queen Ada IV hits Dr. Fizz.", "Queen Ada the fourth hits Doctor Fizz."),
        ("Henry VIII's go! Louis the XIV", "Henry the eighth's go! Louis the fourteenth"),
        ("Go, louis xiv and Ada Iv!", "Go, louis the fourteenth and Ada the fourth!"),
        ("Auntie Vi, Mister Xi and the ivy", None),
        ("King Bob I and Zoë II", "King Bob the first and Zoë the second"),
        ('"Mrs Mop, dr.Ében, St. George"', '"Missus Mop, Doctor Ében, Saint George"'),
        ("Bob Jr. hits Bob Sr. Ouch!", "Bob Junior hits Bob Senior. Ouch!"),
        ("Mia, I think Robot X has the 1st. It's mist. Now I see.", None),
        ("Captain Vim, the Big V-Rex, Mr. ", None),
    ],
)
def test_titles_and_numbers_in_names_are_said_in_words(written, said):
    assert in_words(written) == (said or written)


def test_the_voice_itself_says_the_fourth(voice):
    assert seconds(voice, "Dr. Ada IV") == pytest.approx(seconds(voice, "Doctor Ada the fourth"), abs=0.03)


def test_markup_is_removed_and_accents_are_kept():
    assert plain("Zoe\u0308 [[z'oU]] <break/>\x01 \uff3b\uff3bx\u200by") == "Zoë z'oU break/ xy"


def test_sentences():
    assert sentences("A four! Mr. Socks hits. ... Whose go?") == [
        "A four!",
        "Mister Socks hits.",
        "Whose go?",
    ]
    assert max(map(len, sentences("la " * 400 + "a" * 1000))) <= LONGEST_SENTENCE
