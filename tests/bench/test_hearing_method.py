import random

import numpy as np
import pytest
import soundfile

from bench.hearing import clips, corpus, mixing, voices
from bench.hearing.recordings import Recordings
from bench.hearing.scoring import Response, judge, wilson
from voice.audio import SAMPLE_RATE

EXPECTED = {"action": ("attack",), "actor": ("*",), "target": ("Orc", "Orc 1")}
RIGHT = Response("", "done", {"action": "attack", "target": "Orc 1"})
ASKED, IGNORED = Response("", "asked"), Response("", "ignored")


def tone(hertz, seconds):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE)).astype(
        np.float32
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("speech")
    files = {f"chatter/{place}.wav": tone(200 + 20 * place, 1) for place in range(16)}
    files["noise/bed.wav"] = np.concatenate([tone(3000, 5), tone(5000, 5)])
    files["rooms/hall.wav"] = np.array([0, 0, 0.9, 0, 0.3])
    rows = ["file\tsource\tspeaker\tage_group\ttranscript"]
    for name, samples in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        soundfile.write(folder / name, samples, SAMPLE_RATE)
        rows.append(f"{name}\t{name.split('/')[0]}\t{name}\tadult\t")
    (folder / "manifest.tsv").write_text("\n".join(rows))
    return folder


@pytest.mark.parametrize(
    ("responses", "verdict"),
    [
        ([IGNORED, RIGHT], "right"),
        ([Response("", "done", {"action": "attack", "actor": "Mia", "target": "orc"})], "right"),
        ([Response("", "done", {"action": "attack", "target": "Orc 2"})], "wrong"),
        ([Response("", "done", {"action": "attack"})], "wrong"),
        ([Response("", "done", {"action": "attack", "target": "Orc", "roll": 4})], "wrong"),
        ([RIGHT, RIGHT], "wrong"),
        ([ASKED, RIGHT], "asked"),
        ([IGNORED], "silent"),
        ([], "silent"),
    ],
)
def test_right_first_time_is_strict(responses, verdict):
    assert judge(responses, EXPECTED) == verdict


def test_any_action_on_talk_is_wrong():
    assert judge([IGNORED, RIGHT], None) == "wrong"


def test_the_interval_matches_a_known_one():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("kind", ["household", "babble"])
@pytest.mark.parametrize("snr", [6, 24])
def test_a_mix_is_uncut_and_has_its_snr(folder, kind, snr):
    word = tone(1500, 1) * np.hanning(SAMPLE_RATE)
    mix = mixing.noisy(word, (kind, snr), Recordings(folder, "tune"), random.Random(0))
    spectrum = np.fft.rfft(mix.samples)
    is_speech = abs(np.fft.rfftfreq(len(mix.samples), 1 / SAMPLE_RATE) - 1500) < 500
    speech, noise = (np.fft.irfft(spectrum * band) for band in (is_speech, ~is_speech))
    assert 10 * np.log10(mixing.loudest_frame(speech) / mixing.loudest_frame(noise)) == pytest.approx(
        snr, abs=0.3
    )
    for edge in (mix.samples[: mix.speech_start], mix.samples[mix.speech_end :]):
        assert len(edge) > SAMPLE_RATE
        assert edge.std() > noise.std() / 2


def test_the_halves_share_no_real_speaker_or_noise(folder):
    tune, report = Recordings(folder, "tune"), Recordings(folder, "report")
    assert len(tune.chatter) == len(report.chatter) == 6
    everyone = [*tune.chatter, *report.chatter, *Recordings(folder, "train").chatter]
    assert len({clip.speaker for clip in everyone}) == len(everyone) == 16
    assert np.allclose(tune.beds[0], tone(3000, 5), atol=1e-3)
    assert np.allclose(report.beds[0], tone(5000, 5), atol=1e-3)


def test_a_chatter_recording_is_counted_once(folder):
    plan = clips.Plan("report", [corpus.load_game("mighty-quest")], Recordings(folder, "report"))
    heard = [
        (clip.tags["file"], clip.tags["room"])
        for clip in clips.chatter(plan, clips.PARTS["chatter"].size(plan))
    ]
    assert len(heard) == len({file for file, _ in heard}) == 6
    assert {room for _, room in heard} == {"dry", "hall"}


def test_a_seed_gives_the_same_clips_at_any_size():
    def first_clip(seed, count):
        plan = clips.Plan("tune", [corpus.load_game("mighty-quest")], seed=seed, espeak_only=True)
        return next(clips.clean(plan, count)).mix.samples

    assert np.array_equal(first_clip(0, 1), first_clip(0, 50))
    assert not np.array_equal(first_clip(0, 1), first_clip(1, 1))


def test_a_raised_voice_is_higher_at_the_same_pace():
    def measure(semitones):
        samples = voices.speak(
            "we are all near a lemon wall", voices.Speaker("espeak", "en-us", 1, semitones)
        )
        likeness = np.fft.irfft(abs(np.fft.rfft(samples)) ** 2)
        return SAMPLE_RATE / (80 + likeness[80:250].argmax()), len(samples)

    (low, slow), (high, fast) = measure(0), measure(4)
    assert 12 * np.log2(high / low) == pytest.approx(4, abs=1)
    assert fast == pytest.approx(slow, rel=0.1)
