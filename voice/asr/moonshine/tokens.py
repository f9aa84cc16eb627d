"""Moonshine's vocabulary of word pieces."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

START = 1
END = 2
PUNCTUATION = (",", ".", "!", "?", "...", "-", ":", ";", " -", "..", "\u2026")


class Tokens:
    """A piece that starts a word starts with a space."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.pieces = pieces
        self._numbers = {piece: token for token, piece in enumerate(pieces)}
        self.punctuation = [self._numbers[mark] for mark in PUNCTUATION if mark in self._numbers]
        self.full_stops = [self._numbers[mark] for mark in ".!?" if mark in self._numbers]
        self.question_mark = self._numbers.get("?")
        self.encode = lru_cache(4096)(self._encode)

    def is_writable(self, token: int) -> bool:
        """The model knows other scripts' letters, and markers, and slips into them in noise."""
        piece = self.pieces[token] if token < len(self.pieces) else "<"
        return piece.isascii() and not piece.startswith("<")

    def of_name(self, name: str) -> tuple[int, ...]:
        """With a capital, unless the model knows it better as a plain word."""
        return min(self.encode(f" {name.capitalize()}"), self.encode(f" {name}"), key=len)

    def text(self, tokens: Iterable[int]) -> str:
        return "".join(self.pieces[token] for token in tokens if token != END).strip()

    def _encode(self, text: str) -> tuple[int, ...]:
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
        return tuple(self._numbers[part] for part in parts) if self._numbers.keys() >= set(parts) else ()
