"""Turning bytes that a person saved or piped into text."""

import io
import math
from collections.abc import Iterator

from charset_normalizer import CharsetMatch, from_bytes

# Offered every encoding, the library takes a short file with one accented name for Urdu or Chinese.
_SAVED_AS = ["utf_8", "utf_16", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
_ENOUGH_TO_TELL = 256


def _reading(data: bytes) -> CharsetMatch | None:
    encodings = _UNMARKED if b"\0" in data[:2] else _SAVED_AS
    readings = from_bytes(data, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False)
    return min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)


def decoded(data: bytes) -> str | None:
    """From UTF-8, UTF-16 or Windows-1252, with any line ending as a newline. None if it is none of them."""
    reading = _reading(data)
    return None if reading is None else io.StringIO(str(reading), newline=None).read()


def lines_of(stream: io.BufferedReader, longest: int) -> Iterator[str]:
    """Each line as soon as it has come. One of over `longest` characters is cut, but stays over it."""
    start = stream.peek()[:_ENOUGH_TO_TELL]
    reading = _reading(start[: len(start) // 2 * 2])
    wide = reading.encoding if reading and reading.encoding.startswith("utf_16") else None
    # Latin-1 only carries a line's bytes: the first lines may not show which of the other two this is.
    with io.TextIOWrapper(stream, wide or "latin-1", errors="replace") as text:
        while line := text.readline(4 * (longest + 1)):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(1 << 16)
            line = line if wide else decoded(line.encode("latin-1")) or line
            yield line.rstrip("\n")[: longest + 1]
