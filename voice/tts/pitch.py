"""How high each character speaks, as a multiple of the narrator's pitch."""

import zlib
from typing import Literal

Size = Literal["small", "big"]

NARRATOR = 1.0
LOWEST, HIGHEST = 0.7, 1.4
_PITCHES: dict[Size | None, tuple[float, ...]] = {
    "big": (0.76, 0.8, 0.85),
    None: (0.82, 0.87, 1.14, 1.2),
    "small": (1.18, 1.25, 1.32),
}


def character_pitch(name: str, size: Size | None = None) -> float:
    """The same every evening, and at least two semitones from the narrator's."""
    pitches = _PITCHES[size]
    return pitches[zlib.crc32(name.casefold().encode(errors="replace")) % len(pitches)]
