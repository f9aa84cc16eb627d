import numpy as np
import pytest
import soundfile

from voice.audio import SAMPLE_RATE, AudioError
from voice.io.files import read_blocks


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [
        ("a.wav", 16_000, 1),
        ("a.wav", 8_000, 2),
        ("é b.FLAC", 96_000, 1),
        ("a.ogg", 48_000, 2),
        ("a.mp3", 44_100, 2),
    ],
)
def test_any_file_becomes_one_unbroken_16_khz_stream(tmp_path, name, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(3 * rate) / rate)
    soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate)
    blocks = list(read_blocks(tmp_path / name))
    samples = np.concatenate([block.samples for block in blocks])
    lengths = [len(block.samples) for block in blocks]
    assert [block.position for block in blocks] == [0, *np.cumsum(lengths)[:-1]]
    assert len(samples) == pytest.approx(3 * SAMPLE_RATE, rel=0.02)
    assert np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples) == pytest.approx(440, abs=1)
    assert samples.std() == pytest.approx(tone.std(), rel=0.05)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot be opened"), (b"", "not sound"), (b"hello", "not sound")]
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(AudioError, match=f"bad.wav: {cause}"):
        list(read_blocks(tmp_path / "bad.wav"))


def wav(path, subtype="PCM_16", channels=1, **fields):
    """A second of tone, with those fields of its header overwritten."""
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(SAMPLE_RATE) / SAMPLE_RATE)
    soundfile.write(path, np.tile(tone[:, None], channels), SAMPLE_RATE, subtype)
    data = bytearray(path.read_bytes())
    places = {"whole": 4, "rate": 24, "length": data.index(b"data") + 4}
    for name, value in fields.items():
        data[places[name] : places[name] + 4] = value.to_bytes(4, "little")
    path.write_bytes(data)
    return path


def heard(path):
    return np.concatenate([block.samples for block in read_blocks(path)])


@pytest.mark.parametrize(("subtype", "channels"), [("PCM_16", 1), ("PCM_24", 2), ("FLOAT", 2), ("PCM_U8", 1)])
@pytest.mark.parametrize(
    "fields",
    [
        {"length": 0},
        {"length": 0, "whole": 0},
        {"length": 0, "whole": 36},
        {"length": 0, "whole": 8},
        {"length": 2**32 - 1, "whole": 2**32 - 1},
        {"length": 2**31 - 1},
        {"length": 1200},
    ],
    ids=str,
)
def test_a_wav_file_whose_length_was_never_filled_in_is_heard_whole(tmp_path, subtype, channels, fields):
    clean = heard(wav(tmp_path / "clean.wav", subtype, channels))
    assert np.array_equal(heard(wav(tmp_path / "cut.wav", subtype, channels, **fields)), clean)


@pytest.mark.parametrize("rate", [1, 3_999, 2**31 - 1])
def test_a_rate_that_no_recording_has_is_refused(tmp_path, rate):
    with pytest.raises(AudioError, match=f"a rate of {rate:,} Hz"):
        next(read_blocks(wav(tmp_path / "a.wav", rate=rate)))


def test_a_header_with_no_sound_after_it_is_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), SAMPLE_RATE)
    with pytest.raises(AudioError, match="no sound in it"):
        next(read_blocks(tmp_path / "a.wav"))
