"""Spelling reduced to sound, by rule, so that it serves invented names as well as real words."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

# Applied in order, to one word or to many on separate lines. Capitals stand for sounds with no letter.
_SPELLING_RULES = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"[\u0300-\u036f]|[^\w\s]", ""),
        (r"\bkn", "n"),
        (r"\bwr", "r"),
        (r"wh", "w"),
        (r"ph", "f"),
        (r"(?<=[aeiou])gh", ""),
        (r"t?ch", "C"),
        (r"sh", "S"),
        (r"th", "T"),
        (r"c(?=[eiy])", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"dg", "j"),
        (r"(?<=\w)h", ""),
        (r"(?<=[^\Waeiou])le\b", "el"),
        (r"ee|ea|ie\b|ey\b|(?<=\w)y", "i"),
        (r"oo|ew", "u"),
        (r"(?<=[ao])w(?![aeiou])", "u"),
        (r"(\w)\1", r"\1"),
        (r"(?<=[aeiou][^\Waeiou])e\b", ""),
    )
)
_NEAR_SOUNDS = str.maketrans("eiouzdbgvmjST", "aaaastpkfnCCf")
_DROPPED_G = re.compile(r"(?<=\w\w[aeiou])ng\b")
_VOWEL_RUN = re.compile("(?:ar?(?!a)|a)+")


def sounds(text: str) -> str:
    """Lower-case text with one letter a sound: "knight" and "nite" both give "nit"."""
    text = unicodedata.normalize("NFD", text.lower())
    for pattern, sound in _SPELLING_RULES:
        text = pattern.sub(sound, text)
    return text


def outline(sounded: str) -> str:
    """What is left of `sounds` in a noisy room: all vowels alike, "b" like "p", and "ork" like "awk"."""
    return _VOWEL_RUN.sub("a", sounded.translate(_NEAR_SOUNDS))


@lru_cache(maxsize=4096)
def run_together(text: str) -> str:
    """`sounds` as they are said, with no breaks between words, and "gobbling" as "gobblin"."""
    return "".join(sounds(_DROPPED_G.sub("n", text)).split())


def sound_distance(one: str, other: str) -> float:
    """How many sounds differ. A near miss counts a half, and breaks between words count nothing."""
    one, other = run_together(one), run_together(other)
    return (Levenshtein.distance(one, other) + Levenshtein.distance(outline(one), outline(other))) / 2


def sound_count(text: str) -> int:
    return len(run_together(text))


def sound_likeness(one: str, other: str) -> float:
    """From 0, nothing in common, to 1, the same sounds."""
    return 1 - sound_distance(one, other) / max(sound_count(one), sound_count(other), 1)
