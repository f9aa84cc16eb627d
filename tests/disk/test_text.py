import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disk.text import decoded, lines_of

NAMES = ["Zoë", "José", "Chloé", "Søren", "Åsa", "Björn", "François", "Œuf", "Zoë\u2019s", "É"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def piped(data, longest=100):
    return list(lines_of(io.BufferedReader(io.BytesIO(data)), longest))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("form", ["{}", "{}\n", 'name = "{}"', '[[heroes]]\nname = "{}"\n'])
def test_a_short_file_with_one_accented_name(encoding, form):
    texts = [form.format(name) for name in NAMES]
    assert [decoded(text.encode(encoding)) for text in texts] == texts


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_whatever_is_utf_8_is_read_as_utf_8(text):
    assert decoded(text.encode()) == text


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_piped_lines_whose_first_accent_comes_late(encoding, ending):
    lines = ["who is left"] * 40 + ["", *(f"{name} attacks" for name in NAMES)]
    assert piped(ending.join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_line_comes_before_the_next_is_written(encoding):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with (
        os.fdopen(reading, "rb") as pipe,
        os.fdopen(writing, "w", encoding=encoding, buffering=1) as keyboard,
    ):
        keyboard.write("\ufeff" if encoding == "utf-16" else "")
        lines = lines_of(pipe, 100)
        for line in ("help", "Zoë attacks", "yes"):
            keyboard.write(f"{line}\r\n")
            assert next(lines) == line


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_line_is_limited_in_characters_and_the_next_is_whole(encoding):
    lines = piped(f"{'ë' * 100}\n{'ë' * 100_000}\nZoë".encode(encoding))
    assert (lines[0], len(lines[1]), lines[2]) == ("ë" * 100, 101, "Zoë")
