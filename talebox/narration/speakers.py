"""Who speaks each part of a line, and at what pitch."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from combat.core.names import keyword, name_key
from combat.core.state import Fighter
from voice.tts.pitch import NARRATOR, Size, character_pitch

Voice = Literal["squeaky", "high", "soft", "gruff", "deep"]

SPEECH = re.compile(r"<(\w+): ([^<>]*)>")
"""As in "<actor: That's my spoon!>"."""

_PITCHES: dict[str, float] = {"squeaky": 1.32, "high": 1.22, "soft": 1.13, "gruff": 0.85, "deep": 0.76}
_SIZES: dict[str, Size] = {"big": "big", "giant": "big", "small": "small", "tiny": "small", "little": "small"}


def parts_of(template: str) -> Iterator[tuple[str | None, str]]:
    """Each stretch of a line, with the field that names its speaker. The narrator's have none."""
    first, *rest = SPEECH.split(template)
    yield None, first
    for speaker, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield speaker.lower(), f'"{words.strip()}"'
        yield None, after


def pitch_of(speaker: object, voices: Mapping[str, Voice], voice: str | None = None) -> float:
    """`speaker` is a fighter, a character's name, or None for the narrator."""
    if speaker is None:
        return NARRATOR
    if not isinstance(speaker, Fighter):
        return _PITCHES.get(voice or voices.get(_key(str(speaker)), "")) or character_pitch(str(speaker))
    known = voice or voices.get(_key(speaker.group)) or voices.get(_key(speaker.kind), "")
    size = next((_SIZES[look] for look in speaker.looks if look in _SIZES), None)
    return _PITCHES.get(known) or character_pitch(speaker.group, "big" if speaker.boss else size)


def _key(name: str) -> str:
    return keyword(name_key(name))
