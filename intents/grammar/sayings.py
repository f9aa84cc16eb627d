"""The recogniser's language at one table, from the learnt reading's sentences and the grammar's own.

They are counted when first needed, so that each table's names and phrases have their place in them.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib import resources
from itertools import cycle

from intents.grammar.entries import ALIAS, CREATURE, FIGHTER
from intents.grammar.lexicon import WAKE_WORD, Lexicon
from intents.lang.en.numbers import COUNTING_WORDS
from intents.meaning import Context
from voice.asr.language import Language
from voice.asr.ngrams import NGrams
from voice.asr.search.written import DIGITS

OWN_SHARE = 0.2
OWN_SHARE_WITH_NO_GAME = 0.7
"""Of the grammar's own sentences."""
_UNADDRESSED = 8
"""So many of those go by between the ones that begin with a wake word."""
_BY_NAME = ("the FOE", "the FOE", "FOE FEW", "the FOE FOE", "the FOE", "FOE one", "FOE")
_BY_RANK = ("the RANK one", "the RANK FOE")
_WAYS = {
    "hero": ("HERO", "HERO", "the HERO", "HERO", "the HERO", "HERO HERO"),
    "foe": (*_BY_NAME, "the LOOK one", *_BY_NAME, "the LOOK FOE", *_BY_NAME, "the LOOK", *_BY_RANK),
    "foes": ("FOE",),
    "creature": ("FOE", "CREATURE"),
    "item": ("ITEM", "ITEM ITEM"),
    "number": ("FEW", "FEW", "MANY", "FEW", "MANY", "one"),
    "game": ("GAME", "GAME GAME"),
    "encounter": ("ENCOUNTER ENCOUNTER",),
    "name": ("HERO", "PERSON"),
    "condition": ("stuck", "sleepy", "frozen", "stunned", "poisoned", "charmed", "blinded"),
    "stat": ("might", "swift", "brave", "clever", "strength", "agility"),
    "dice": ("a d MANY", "a d FEW", "FEW dice", "a die"),
}
"""The sentences' placeholders are filled with these in turn. A word in capitals is a class."""
_NUMBERS = {
    "FEW": [word for word, digits in DIGITS.items() if 2 <= int(digits) <= 6],
    "MANY": [word for word, digits in DIGITS.items() if not 1 <= int(digits) <= 6],
}
"""A "one" is as often no number: "the big one"."""
_RANKS = ("hurt", "boss", "biggest", "smallest", "weakest", "strongest", "nearest", "healthy", "wounded")
_NO_NAMES = COUNTING_WORDS | {"number", "the", "a", "of", "and", "at"}
_PLACEHOLDER = re.compile(r"\{(\w+)\}('s)?")
_PLAIN_SENTENCE = re.compile(r"^[a-z{][a-z{}' ]*$", re.MULTILINE)


def language_at(lexicon: Lexicon, context: Context, own_sentences: Collection[str]) -> Language:
    def words(source: str, values: Collection[str] | None = None) -> set[str]:
        names = (one for one in lexicon.names(source).names if values is None or one.value in values)
        return {word for one in names if one.from_table for word in one.words} - _NO_NAMES

    foes = lexicon.names(FIGHTER).values - lexicon.names(ALIAS).values - context.heroes
    sides = {"HERO": words(FIGHTER, context.heroes), "FOE": words(FIGHTER, foes)}
    sides |= {f"{term}'s": {f"{word}'s" for word in names} for term, names in sides.items()}
    things = {source.upper(): words(source) for source in (CREATURE, "item", "game", "encounter", "person")}
    classes = sides | things | _NUMBERS | {"LOOK": context.foes_looks - _NO_NAMES, "RANK": _RANKS}
    if not own_sentences:
        return Language({_families_sentences(): 1.0}, classes)
    wake_words = [" ".join(one.words) for one in lexicon.names(WAKE_WORD).names]
    openings = cycle([*wake_words, *[""] * (1 if context.needs_wake_word else _UNADDRESSED)])
    own = _counted((f"{next(openings)} {sentence}" for sentence in own_sentences), sides | _NUMBERS)
    share = OWN_SHARE if context.heroes else OWN_SHARE_WITH_NO_GAME
    return Language({_families_sentences(): 1 - share, own: share}, classes)


@cache
def _families_sentences() -> NGrams:
    files = sorted((resources.files("intents") / "lang" / "en" / "training").iterdir(), key=str)
    text = "\n".join(_PLAIN_SENTENCE.findall("\n".join(file.read_text(encoding="utf-8") for file in files)))
    ways = {name: cycle(some) for name, some in _WAYS.items()}

    def filled(found: re.Match[str]) -> str:
        way = next(ways[found[1]])
        return way + "'s" if found[2] and way.endswith(("HERO", "FOE")) else way

    return _counted(_PLACEHOLDER.sub(filled, text).splitlines(), _NUMBERS)


def _counted(sentences: Iterable[str], classes: Mapping[str, Collection[str]]) -> NGrams:
    term_of = {word: term for term, words in classes.items() for word in words}
    return NGrams(" ".join([term_of.get(word, word) for word in one.split()]) for one in sentences)
