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
