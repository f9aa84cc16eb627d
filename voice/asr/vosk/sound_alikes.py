"""Vosk cannot learn a word, so one that it lacks is heard as words that it has: "treant" as "tree ant"."""

from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_lowercase

from voice.phonetics import sound_distance, sound_likeness

MOST_ALIKES = 3
LIKE_ENOUGH = 0.72
SECOND_WORD_COST = 0.04
RESPELLINGS_A_PIECE = 3


def sound_alikes(word: str, is_known: Callable[[str], bool]) -> list[tuple[str, ...]]:
    """Runs of one or two known words, the most alike first."""
    cuts = [(word,), *((word[:at], word[at:]) for at in range(1, len(word)))]
    runs = {run for cut in cuts for run in product(*(_respellings(piece, is_known) for piece in cut))}
    likeness = {run: sound_likeness(" ".join(run), word) - SECOND_WORD_COST * (len(run) - 1) for run in runs}
    ranked = sorted(runs, key=lambda run: (-likeness[run], run))
    return [run for run in ranked[:MOST_ALIKES] if likeness[run] >= LIKE_ENOUGH]


def _respellings(piece: str, is_known: Callable[[str], bool]) -> list[str]:
    """A lone letter would be said by its name, so none is offered but "a"."""
    near = {piece, *_one_letter_away(piece)} if piece.isascii() else {piece}
    known = [one for one in near if (len(one) > 1 or one == "a" or not one.isascii()) and is_known(one)]
    return sorted(known, key=lambda one: (sound_distance(one, piece), one))[:RESPELLINGS_A_PIECE]


def _one_letter_away(piece: str) -> Iterator[str]:
    for at, letter in product(range(len(piece) + 1), ("", *ascii_lowercase)):
        yield piece[:at] + letter + piece[at:]
        yield piece[:at] + letter + piece[at + 1 :]
