"""The runs of tokens by which a model may write a word: in any case, as digits, or as it sounds."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from voice.asr.search.tokens import Tokens
from voice.phonetics import sounds

WHOLE = -1
"""The place that a word's last token leads to. Its first token leaves place 0."""

SOUND_COST = 1.8
"""Log-probability lost for each sound by which a name is misspelt."""
SOUND_ALIKE_COST = 0.5
SPLIT_COST = 1.0
"""For writing one name as two words."""
HOMOPHONE_COST = 1.0
MOST_MISSPELT = 2
STRETCHES_KEPT = 2048

UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = (
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
DIGITS = {
    **{word: str(value) for value, word in enumerate(UNITS + TEENS)},
    **{ten: f"{value}0" for value, ten in enumerate(TENS, 2)},
    **{
        f"{ten} {UNITS[unit]}": f"{value}{unit}" for value, ten in enumerate(TENS, 2) for unit in range(1, 10)
    },
}

HOMOPHONES = {
    "one": ("won",),
    "two": ("to", "too"),
    "three": ("free", "tree"),
    "four": ("for", "fore"),
    "eight": ("ate",),
    "no": ("know",),
    "to": ("2", "two"),
    "for": ("4", "four"),
    "heal": ("heel", "he'll"),
    "heals": ("heels",),
    "roll": ("role",),
    "rolls": ("roles",),
    "die": ("dye",),
    "whose": ("who's",),
    "who's": ("whose",),
    "wait": ("weight",),
    "pause": ("paws",),
    "attacks": ("attack's", "a tax"),
    "hearts": ("heart's",),
    "undo": ("un-do", "undue", "and do"),
    "okay": ("ok",),
    "goodbye": ("good bye", "good-bye"),
    "i": ("eye",),
    "fair": ("fare",),
    "plus": ("+",),
    "d": ("dee",),
    "we'll": ("will",),
}


@dataclass(frozen=True)
class Arcs:
    """The tokens that may come at one place in a word, where each leads, and what it adds to the score."""

    tokens: NDArray[np.intp]
    places: NDArray[np.intp]
    weights: NDArray[np.float32]


Spelling = dict[int, Arcs]
_Arc = tuple[int, int, int, float]
"""From a place, by a token, to a place, with a weight."""


def spell(word: str, tokens: Tokens, *, is_name: bool) -> Spelling:
    """Every place in the word, with its ways onward."""
    is_name = is_name and word not in DIGITS
    sounded = sounds(word)
    arcs = _by_sound(sounded, -SOUND_ALIKE_COST, tokens) if is_name and len(sounded) > 1 else []
    places: dict[tuple[int, ...], int] = {(): 0}
    for form, weight in _forms(word).items():
        run = tuple(tokens.encode(form))
        for at, token in enumerate(run):
            is_last = at + 1 == len(run)
            place = WHOLE if is_last else places.setdefault(run[: at + 1], len(sounded) + len(places))
            arcs.append((places[run[:at]], token, place, weight * is_last))
    return _gathered(arcs)


def _forms(word: str) -> dict[str, float]:
    written = {word: 0.0} | dict.fromkeys(HOMOPHONES.get(word, ()), -HOMOPHONE_COST)
    forms = {f" {case}": weight for form, weight in written.items() for case in (form, form.capitalize())}
    if word in DIGITS:
        forms[f" {DIGITS[word]}"] = 0.0
    if word in DIGITS or word == "d":
        joined = DIGITS.get(word, word)  # To the word before, as in "2d6".
        forms[joined] = forms[joined.upper()] = -HOMOPHONE_COST
    return forms


def _by_sound(sounded: str, weight: float, tokens: Tokens) -> list[_Arc]:
    """A place is the number of sounds written. Made from the end, so that no way is a dead end."""
    arcs: list[_Arc] = []
    ends = [len(sounded)]
    for start in reversed(range(len(sounded))):
        found = [
            (
                start,
                token,
                WHOLE if end == len(sounded) else end,
                weight * (end - start) / len(sounded) - cost,
            )
            for end in ends
            # A doubled letter may be split between two tokens, as in "gob" "ble".
            for stretch in {sounded[start:end], sounded[max(start - 1, 0) : end]}
            for token, cost in _tokens_for(stretch, start == 0, tokens)
        ]
        arcs += found
        ends += [start] if found else []
    return arcs


@lru_cache(STRETCHES_KEPT)
def _tokens_for(stretch: str, is_first: bool, tokens: Tokens) -> tuple[tuple[int, float], ...]:
    found = []
    for token in tokens.sounding_like(stretch):
        starts_word = tokens.pieces[token].startswith(" ")
        misspelt = Levenshtein.distance(stretch, tokens.sounds[token])
        if (starts_word or not is_first) and misspelt <= MOST_MISSPELT:
            found.append((token, SOUND_COST * misspelt + SPLIT_COST * (starts_word and not is_first)))
    return tuple(found)


def _gathered(arcs: list[_Arc]) -> Spelling:
    ways: dict[int, dict[tuple[int, int], float]] = {}
    for start, token, end, weight in sorted(arcs, key=lambda arc: arc[3]):
        ways.setdefault(start, {})[token, end] = weight
    return {
        start: Arcs(
            np.array([token for token, _ in onward], np.intp),
            np.array([end for _, end in onward], np.intp),
            np.array(list(onward.values()), np.float32),
        )
        for start, onward in ways.items()
    }
