"""A model's vocabulary of word pieces, indexed by spelling and by sound."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from voice.phonetics import outline, sounds

PUNCTUATION = (",", ".", "!", "?", "...", "-", ":", ";", " -", "..", "\u2026")


class Tokens:
    """A piece that starts a word starts with a space."""

    def __init__(self, pieces: Sequence[str], end: int) -> None:
        self.pieces = pieces
        self.end = end
        self.sounds = sounds("\n".join("".join(piece.split()) for piece in self.pieces)).split("\n")
        self._numbers = {piece: token for token, piece in enumerate(self.pieces)}
        self._by_outline: dict[str, list[int]] = defaultdict(list)
        outlines = outline("\n".join(self.sounds)).split("\n")
        for token, piece in enumerate(self.pieces):
            if piece.isascii() and piece.strip().isalpha() and not piece[2:].isupper():
                self._by_outline[outlines[token]].append(token)
        self.foreign = [token for token, piece in enumerate(self.pieces) if not piece.isascii()]
        self.punctuation = [self._numbers[mark] for mark in PUNCTUATION if mark in self._numbers]

    def encode(self, text: str) -> list[int]:
        """The tokens that the model was taught to write for this text; none if it has no such letters.

        This is byte-pair encoding, in which the pieces are numbered in the order that they are merged.
        """
        parts = list(text)
        while merges := [
            (self._numbers[first + second], at)
            for at, (first, second) in enumerate(pairwise(parts))
            if first + second in self._numbers
        ]:
            _, at = min(merges)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
        return [self._numbers[part] for part in parts] if self._numbers.keys() >= set(parts) else []

    def sounding_like(self, sounded: str) -> Sequence[int]:
        return self._by_outline.get(outline(sounded), ())

    def text(self, tokens: Iterable[int]) -> str:
        pieces = (self.pieces[token] for token in tokens)
        return "".join(piece for piece in pieces if not piece.startswith("<")).strip()
