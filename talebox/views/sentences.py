"""Cutting a reply into the sentences that the voice and the screen step through together."""

import re
from dataclasses import dataclass

from talebox.narration.narrator import Narration, Passage
from voice.tts import speakable

_PAUSE = re.compile(r"(?<=[.!?])\s+")


@dataclass(frozen=True)
class Sentence:
    words: str
    passage: Passage
    is_first: bool
    """Of its passage, whose sound and events come with it."""


def sentences_of(narration: Narration) -> list[Sentence]:
    return [
        Sentence(words, passage, is_first=not place)
        for passage in narration.passages
        for place, words in enumerate(_as_written(passage.text))
    ]


def _as_written(text: str) -> list[str]:
    """It is cut only where the voice would cut it, and so not in "Dr. Fizz"."""
    pieces: list[str] = []
    for piece in _PAUSE.split(text):
        if pieces and _count(f"{pieces[-1]} {piece}") < _count(pieces[-1]) + _count(piece):
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return pieces


def _count(text: str) -> int:
    return len(speakable.sentences(text))
