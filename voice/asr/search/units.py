"""Words as units of sound. A small network reads the letters, so an invented name needs no dictionary."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from voice.asr.search.labeller import Labeller, Matrix
from voice.asr.search.phones import BLANK, MEMBERS, PHONES

PRONOUNCER_FILE = Path(__file__).with_name("pronouncer.npz")
LETTERS = f" '{string.ascii_lowercase}"
SURE = 0.8
"""With a smaller share than this, a phone gives way to a vague unit that has clearly more."""
CLEARLY_MORE = 0.15

_ONE_HOT = np.eye(len(LETTERS), dtype=np.float32)


def letters(word: str) -> Matrix:
    """A step for each letter, and two for those that can be two phones, as in "axe" and "use"."""
    plain = re.sub("[^a-z']", "", unicodedata.normalize("NFD", word.lower().replace("ë", "ey")))
    spelt = re.sub("[xu]", r"\g<0>\g<0>", plain)
    return _ONE_HOT[[LETTERS.index(letter) for letter in f" {spelt} "]]


@lru_cache(16384)
def word_units(word: str) -> tuple[int, ...]:
    """No unit is ever doubled, within a word or between two. A "d" alone is a die."""
    if len(steps := letters("dee" if word == "d" else word)) <= 2:
        return ()
    chances = np.exp(_pronouncer().posteriors(steps))
    chances[chances[:, BLANK] < 0.5, BLANK] = 0
    likeliest = chances.argmax(axis=1)
    starts = np.flatnonzero(np.diff(likeliest, prepend=-1))
    runs = np.add.reduceat(chances, starts)[likeliest[starts] != BLANK]
    shares = runs @ MEMBERS / runs.sum(axis=1, keepdims=True)
    is_vague = shares[:, : len(PHONES)].max(axis=1) < np.minimum(SURE, shares.max(axis=1) - CLEARLY_MORE)
    units = np.where(is_vague, shares.argmax(axis=1), runs.argmax(axis=1))
    return tuple(unit for unit, _ in groupby(units.tolist()))


def text_units(text: str) -> tuple[int, ...]:
    words = re.findall(r"[\w']+", text.lower())
    return tuple(unit for unit, _ in groupby(unit for word in words for unit in word_units(word)))


@cache
def _pronouncer() -> Labeller:
    return Labeller.load(PRONOUNCER_FILE)
