import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import platformdirs
import psutil
import pytest

from tests.support.pulse import wait_until
from voice.audio import AudioError
from voice.tts.speakable import LONGEST_SENTENCE, plain, sentences
from voice.tts.voices import PiperVoice, SystemVoice, load_voice

PIPER_MODEL = Path(platformdirs.user_cache_dir("talebox-bench")) / "voices" / "en_US-ljspeech-medium.onnx"
LINE = "The goblin drops his spoon and runs away."


@pytest.fixture
def voice():
    voice = SystemVoice()
    yield voice
    voice.close()


def seconds(voice, text, speed=1.0):
    return len(voice.render(text, speed)) / voice.sample_rate


def speech_workers(parent=None):
    children = (parent or psutil.Process()).children()
    return [
        c for c in children if c.status() != psutil.STATUS_ZOMBIE and "voice.workers.speech" in c.cmdline()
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
    voice = SystemVoice(time_limit=2.5)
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
    (tmp_path / "pyttsx3.py").write_text("def init(): raise RuntimeError('no espeak')")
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


@pytest.mark.skipif(not PIPER_MODEL.exists(), reason="no Piper voice is on this machine")
def test_piper_speaks():
    voice = PiperVoice(PIPER_MODEL)
    samples = voice.render("A [[hit]]!")
    assert 0.2 < len(samples) / voice.sample_rate < 2
    assert 0.5 < np.abs(samples).max() < 0.7


def test_markup_is_removed_and_accents_are_kept():
    assert plain("Zoe\u0308 [[z'oU]] <break/>\x01 \uff3b\uff3bx\u200by") == "Zoë z'oU break/ xy"


def test_sentences():
    assert sentences("A four! Mr. Socks hits. ... Whose go?") == ["A four!", "Mr. Socks hits.", "Whose go?"]
    assert max(map(len, sentences("la " * 400 + "a" * 1000))) <= LONGEST_SENTENCE
