"""How alike two pieces of text look, as a hurried typist would have them."""

import re

from rapidfuzz.distance import OSA

from intents.words import Words, bare

_DOUBLED = re.compile(r"(.)\1+")
_SHORTEST_WITH_OMISSION = 5
_LIKENESS_OF_A_SLIP = 0.93


def words_look_alike(first: Words, second: Words) -> float:
    """A slip of the fingers counts for less than a changed letter, which may well make another name."""
    one, other = "".join(map(bare, first)), "".join(map(bare, second))
    is_omission = len(other) >= _SHORTEST_WITH_OMISSION and len(one) < len(other) and one[0] == other[0]
    is_plural = f"{one}s" == other or one == f"{other}s"
    is_small = is_slip(one, other) or is_plural or (is_omission and OSA.distance(one, other) == 1)
    return max(OSA.normalized_similarity(one, other), _LIKENESS_OF_A_SLIP if is_small else 0)


def is_slip(written: str, meant: str) -> bool:
    """Two letters swapped, or a letter doubled or not doubled."""
    is_swap = sorted(written) == sorted(meant) and OSA.distance(written, meant) == 1
    return len(meant) > 2 and (is_swap or _DOUBLED.sub(r"\1", written) == _DOUBLED.sub(r"\1", meant))
