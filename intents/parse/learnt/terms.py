"""A sentence as terms: its words, with each name, thing and number replaced by the role that it plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from intents.grammar.entries import CREATURE, NAMED
from intents.grammar.lexicon import Name, Names
from intents.grammar.template import Slot
from intents.lang.en.numbers import COUNTING_WORDS
from intents.lang.en.roles import POTION
from intents.lang.en.words import ARTICLE, is_plural
from intents.meaning import SlotValue
from intents.parse.learnt.vectors import is_everyday_word
from intents.parse.sentence import Sentence, is_only_gear
from intents.words import Words

HERO, FOE, FOES, ONE = "<hero>", "<foe>", "<foes>", "<one>"
"""ONE is somebody known only by a description, as "the big one" is."""
ABSENT, ITEM, ENCOUNTER, GAME, NUMBER = "<creature>", "<item>", "<encounter>", "<game>", "<number>"
ROLES = (HERO, FOE, FOES, ONE, ABSENT, ITEM, ENCOUNTER, GAME, NUMBER)
FIGHTERS = frozenset({HERO, FOE, FOES, ONE, ABSENT})

_THINGS = {CREATURE: ABSENT, "item": ITEM, "encounter": ENCOUNTER, "game": GAME}
_SAME_SOUND = 0.92
_NEAR_SOUND = 0.74
_SURE_SOUND = 0.8
_CERTAINTY_OF_A_NEAR_SOUND = 0.62
_CLOSE_CALL = 0.06
_LONGEST_STUTTER = 5


@dataclass(frozen=True, slots=True)
class Term:
    word: str
    """The word itself, or one of ROLES."""
    start: int
    end: int
    value: SlotValue | None = None
    certainty: float = 1.0

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, int)


def find_terms(sentence: Sentence, span: range, *, spoken: bool) -> list[Term]:
    terms: list[Term] = []
    at = span.start
    while at < span.stop:
        found = [term for term in _exact(sentence, at) if term.end <= span.stop]
        term = max(found, key=lambda term: term.end, default=None)
        term = term or _inexact(sentence, at, span.stop, spoken) or _plain(sentence.words[at], at)
        terms.append(term)
        at = term.end
    return _without_stutters(_with_names_turned_round(terms, sentence))


def _with_names_turned_round(terms: list[Term], sentence: Sentence) -> list[Term]:
    """ "The king skeleton" is one fighter."""
    kept = terms[:1]
    for before, term in pairwise(terms):
        is_one = before.word == term.word == FOE and not sentence.tokens[before.end - 1].ends_clause
        if is_one and before.end - before.start == 1 and str(term.value) in str(before.value).split()[:-1]:
            kept[-1] = replace(before, end=term.end)
        else:
            kept.append(term)
    return kept


def words_in(terms: Sequence[Term]) -> Words:
    return tuple(term.word for term in terms)


def _plain(word: str, at: int) -> Term:
    """A potion is an item in every game. Which one is for the bag to say."""
    return Term(ITEM if word.removesuffix("s") == POTION else word, at, at + 1)


def _exact(sentence: Sentence, at: int) -> Iterator[Term]:
    """A fighter comes first, and so wins over a creature of the same name."""
    for possessive in (False, True):
        for found in sentence.exact_names(sentence.lexicon.names(NAMED, possessive), at, at):
            if found.kind != "name":
                continue
            yield _fighter(sentence, str(found.value), at, found.end)
            if found.words[-1] not in COUNTING_WORDS and sentence.words[found.end :][:1] == ("number",):
                numbered = (*found.words, *sentence.words[found.end + 1 : found.end + 2])
                for name in sentence.lexicon.names(NAMED).spelt(numbered)[: len(numbered) - len(found.words)]:
                    yield _fighter(sentence, name.value, at, found.end + 2)
    for source, role in _THINGS.items():
        for found in sentence.exact_names(sentence.lexicon.names(source), at, at):
            if not (role == ITEM and is_only_gear(found, sentence.context)):
                yield Term(role, at, found.end, found.value)
    if sentence.words[at] in COUNTING_WORDS:
        for found in sentence.fillings(Slot("", "number"), at):
            if not found.doubt:
                yield Term("one" if found.words == ("one",) else NUMBER, at, found.end, found.value)


def _inexact(sentence: Sentence, at: int, stop: int, spoken: bool) -> Term | None:
    """A name misspelt, misheard or cut short. An everyday word is taken for one only after "the"."""
    word, names = sentence.words[at], sentence.lexicon.names(NAMED)
    if word in sentence.talk.small_words or word in COUNTING_WORDS:
        return None
    after_article = sentence.words[at - 1 : at] == (ARTICLE,)
    is_everyday = is_everyday_word(word)
    # "The king" is the Skeleton King, but "the bridge" is not the Bridge Troll.
    wholes = {name.value for name in names.with_part(word) if name.words[-1] == word or not is_everyday}
    if wholes and len({whole.casefold() for whole in wholes}) == 1:
        return _fighter(sentence, wholes.pop(), at, at + 1)
    if is_everyday and not after_article and not (spoken and at == 0):
        return None
    least = _SAME_SOUND if is_everyday or not (spoken or after_article) else _NEAR_SOUND
    for end in range(min(at + 2, stop), at, -1):
        name, likeness = _most_like(names, sentence.words[at:end])
        is_whole = name and (end - at == len(name.words) or likeness >= _SAME_SOUND)
        if name and is_whole and likeness >= least:
            certainty = 1.0 if likeness >= _SURE_SOUND else _CERTAINTY_OF_A_NEAR_SOUND
            return replace(_fighter(sentence, name.value, at, end), certainty=certainty)
    return None


@lru_cache(2048)
def _most_like(names: Names, words: Words) -> tuple[Name | None, float]:
    """A word that is as like one name as another is only somewhat like either."""
    found = sorted(names.like(words), key=lambda pair: -pair[1])
    if not found:
        return None, 0.0
    name, likeness = found[0]
    has_rival = any(other.value != name.value and likeness - near < _CLOSE_CALL for other, near in found)
    return name, min(likeness, _NEAR_SOUND) if has_rival else likeness


def _fighter(sentence: Sentence, value: str, start: int, end: int) -> Term:
    if value in sentence.context.heroes:
        return Term(HERO, start, end, value)
    return Term(FOES if is_plural(sentence.words[end - 1], value) else FOE, start, end, value)


def _without_stutters(terms: list[Term]) -> list[Term]:
    """ "I want to I want to hit the the goblin" says each thing once."""
    kept: list[Term] = []
    for term in terms:
        kept.append(term)
        said = [(one.word, one.value) for one in kept[-2 * _LONGEST_STUTTER :]]
        for size in range(1, len(said) // 2 + 1):
            if said[-size:] == said[-2 * size : -size] and not (size == 1 and term.is_number):
                del kept[-2 * size : -size]
                break
    return kept
