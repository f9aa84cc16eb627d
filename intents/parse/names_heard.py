"""Names as a recogniser hears them: spellings to learn, and trouble to point out at set-up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from intents.lang.en.numbers import COUNTING_WORDS
from intents.lang.en.words import INTRODUCTIONS, NEVER_A_NAME
from intents.words import unaccented, words_of
from voice.asr.recogniser import Recogniser
from voice.phonetics import sound_count, sound_distance, sound_likeness

MOST_SPELLINGS = 3
SPARE_WORDS = 2
FEWEST_SOUNDS = 3
LIKE_THE_NAME = 0.5
LIKE_A_REPEAT = 0.6
ALIKE_WITHIN = 1.0
"""Two names are easily confused when they differ by no more sounds than this..."""
ALIKE_FROM = 0.8
"""...or are this alike over all."""


@dataclass(frozen=True)
class NameCheck:
    unheard: tuple[str, ...]
    """Names of which the recogniser can hear no form."""
    alike: tuple[tuple[str, str], ...]


def spellings_worth_keeping(name: str, heard: Sequence[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """Of the free texts of a name said several times, those to listen for from now on, commonest first.

    A spelling must sound like the name or like another repeat, and less like any form in `taken`.
    """
    own = " ".join(words_of(name))
    others = [other for other in taken if " ".join(words_of(other)) != own]
    repeats = [_name_in(text) for text in heard]
    kept = []
    for spelling, _ in Counter(repeats).most_common():
        if spelling in NEVER_A_NAME or spelling == own or sound_count(spelling) < FEWEST_SOUNDS:
            continue
        if len(spelling.split()) > len(own.split()) + SPARE_WORDS:
            continue
        likeness = sound_likeness(spelling, own)
        is_repeated = sum(sound_likeness(spelling, other) >= LIKE_A_REPEAT for other in repeats) > 1
        is_taken = any(sound_likeness(spelling, other) >= max(likeness, LIKE_A_REPEAT) for other in others)
        if (likeness >= LIKE_THE_NAME or is_repeated) and not is_taken:
            kept.append(spelling)
    return tuple(kept[:MOST_SPELLINGS])


def check_names(names: Mapping[str, Sequence[str]], recogniser: Recogniser) -> NameCheck:
    """`names` has the spoken forms of each name. Fighters who differ only by a number are not alike."""
    forms = {name: [words_of(form) for form in ways or (name,)] for name, ways in names.items()}
    unheard = tuple(
        name for name, ways in forms.items() if not any(_can_hear(words, recogniser) for words in ways)
    )
    bare = {name: " ".join(word for word in words_of(name) if word not in COUNTING_WORDS) for name in names}
    first_of_each = {spoken: name for name, spoken in reversed(bare.items()) if spoken}
    pairs = combinations([name for name in names if first_of_each.get(bare[name]) == name], 2)
    return NameCheck(unheard, tuple(pair for pair in pairs if _are_alike(bare[pair[0]], bare[pair[1]])))


def _name_in(text: str) -> str:
    words = words_of(text)
    for introduction in INTRODUCTIONS:
        if words[: len(introduction)] == introduction:
            words = words[len(introduction) :]
    # "Zoe, Zoe" is one name said twice.
    return " ".join(dict.fromkeys(words))


def _can_hear(words: tuple[str, ...], recogniser: Recogniser) -> bool:
    return bool(words) and all(recogniser.can_hear(unaccented(word)) for word in words)


def _are_alike(one: str, other: str) -> bool:
    return sound_distance(one, other) <= ALIKE_WITHIN or sound_likeness(one, other) >= ALIKE_FROM
