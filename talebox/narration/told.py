"""Which lines the family has heard, tonight and on earlier evenings. Only checksums are kept, never words."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import count

MARKS_IN_A_BATCH = 60
"""Each save is a synced write that the table waits for, so they are saved every few replies."""


class Told:
    """A clock that ticks once for each line. Earlier evenings are before zero."""

    def __init__(
        self, earlier: Iterable[int] = (), save: Callable[[Sequence[int]], None] | None = None
    ) -> None:
        marks = list(earlier)
        self._when = {mark: place - len(marks) for place, mark in enumerate(marks)}
        self._clock = count(1)
        self._save = save
        self._unsaved: list[int] = []

    def now(self) -> int:
        return next(self._clock)

    def when(self, words: str) -> int | None:
        return self._when.get(_mark(words))

    def note(self, *said: str) -> None:
        for mark in dict.fromkeys(map(_mark, said)):
            self._when[mark] = self.now()
            self._unsaved.append(mark)
        if len(self._unsaved) >= MARKS_IN_A_BATCH:
            self.save()

    def save(self) -> None:
        unsaved, self._unsaved = self._unsaved, []
        if unsaved and self._save:
            self._save(unsaved)


def _mark(words: str) -> int:
    return zlib.crc32(words.encode(errors="replace"))
