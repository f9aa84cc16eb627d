"""Which of the phrasebook's words a written word may stand for."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from intents.grammar.compiled import compile_phrasebook
from intents.grammar.entries import Phrasebook
from intents.lang.en.numbers import COUNTING_WORDS
from intents.parse import costs
from intents.parse.guard import guard_of
from intents.typos import is_slip
from intents.words import Words, bare
from voice.phonetics import run_together

_SHORTEST_WITH_TYPO = 4
_LONG_WORD = 6


class Edge(NamedTuple):
    """The next `length` written words, read as `word`."""

    word: str
    length: int = 1
    doubt: float = 0.0


class Speller:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self._alike = phrasebook.alike
        self._talk = phrasebook.talk
        self._guard = guard_of(phrasebook)
        self._known: dict[str, list[str]] = defaultdict(list)
        for word in sorted(compile_phrasebook(phrasebook).words):
            self._known[bare(word)].append(word)
        self._spellings = list(self._known)

    def knows(self, word: str) -> bool:
        return bare(word) in self._known

    def edges(self, written: Words) -> Iterator[Edge]:
        """Other readings of the first of these words, alone or run together with the second."""
        word = written[0]
        spelling = bare(word)
        yield from (
            Edge(known, 1, costs.SPELLING) for known in self._known.get(spelling, ()) if known != word
        )
        yield from (Edge(alike, 1, costs.SOUND_ALIKE) for alike in self._alike.get((word,), ()))
        if len(written) > 1:
            yield from (Edge(alike, 2, costs.SOUND_ALIKE) for alike in self._alike.get(written[:2], ()))
            joined = spelling + bare(written[1])
            if len(joined) >= _SHORTEST_WITH_TYPO:
                yield from (Edge(known, 2, costs.SLIP) for known in self._known.get(joined, ()))
        if (
            spelling not in self._known
            and word not in self._talk.small_words
            and not self._guard.is_cue(word)
        ):
            for near, _, _ in process.extract(
                spelling, self._spellings, scorer=OSA.distance, score_cutoff=2, limit=8
            ):
                if (doubt := self._typo_doubt(spelling, near)) is not None:
                    yield from (Edge(known, 1, doubt) for known in self._known[near])

    def _typo_doubt(self, written: str, meant: str) -> float | None:
        """There is no dictionary to say that "shop" is a word, so the kind of change must tell."""
        if written.endswith("ed") and not meant.endswith("ed"):
            return None
        is_one_change = OSA.distance(written, meant) == 1
        if is_slip(written, meant):
            return costs.SLIP
        if len(meant) < _SHORTEST_WITH_TYPO or meant in COUNTING_WORDS:
            return None
        if run_together(written) == run_together(meant):
            return costs.TYPO
        if not is_one_change:
            return None
        is_plain = len(meant) > _LONG_WORD or (len(meant) == _LONG_WORD and len(written) != len(meant))
        return costs.TYPO if is_plain or meant in self._talk.clear_verbs else costs.UNSURE


@lru_cache(4)
def speller_of(phrasebook: Phrasebook) -> Speller:
    return Speller(phrasebook)
