"""The lists that slots draw from: a phrasebook's fixed values joined with the names at the table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from rapidfuzz import fuzz, process

from intents.grammar.built_in import built_in
from intents.grammar.entries import ENGLISH, FIGHTER, NAMED, RUN_TIME_LISTS, Form, Phrasebook
from intents.grammar.word_graph import Trie
from intents.lang.en.numbers import COUNTING_WORDS, spell_number
from intents.lang.en.words import ARTICLE
from intents.meaning import Context, Vocabulary
from intents.typos import words_look_alike
from intents.words import Words, bare, is_picture, unaccented, words_of
from voice.asr.graph import WordGraph
from voice.phonetics import run_together, sound_likeness

STAND_IN = "@"
"""Begins a value that points at somebody without naming them, such as "@it"."""
STRANGER_MARK = "?"
"""Begins the name of somebody who is not at the table."""
WAKE_WORD = "@wake"
MAGIC_WORD = "@magic"

_SHORTLIST_SCORE = 55
_SHORTLIST_LENGTH = 12
_SHORTEST_PART = 3
_NEXT_NUMBERS = 10


@dataclass(frozen=True, slots=True)
class Name:
    """One way to say a value. `words` has no article."""

    words: Words
    value: str
    takes_article: bool = False
    from_table: bool = False

    @property
    def is_absent(self) -> bool:
        """Such as "goblin four", of three. It is listened for, so that it is not heard as one of them."""
        return self.value.startswith(STRANGER_MARK) and not self.from_table

    @property
    def is_stand_in(self) -> bool:
        return self.value.startswith(STAND_IN) and not self.from_table


class Names:
    def __init__(self, names: Sequence[Name], *, english: bool, of_fighters: bool) -> None:
        self.names = names
        self.values = frozenset(name.value for name in names)
        self.of_fighters = of_fighters
        self.longest = max((len(name.words) for name in names), default=0)
        self._english = english
        self._by_spelling: dict[Words, list[Name]] = defaultdict(list)
        for name in names:
            self._by_spelling[tuple(map(bare, name.words))].append(name)

    def spelt(self, words: Words) -> Sequence[Name]:
        """The names with these very words, accents and apostrophes aside."""
        return self._by_spelling.get(tuple(map(bare, words)), ())

    def like(self, words: Words) -> Iterator[tuple[Name, float]]:
        """The names that look or sound somewhat like these words, each with a likeness from 0 to 1."""
        sounds = self._by_sound
        shortlist = process.extract(
            run_together(_plain(words)),
            sounds.keys(),
            scorer=fuzz.ratio,
            score_cutoff=_SHORTLIST_SCORE,
            limit=None,
        )
        counted = _counted(words)
        names = [name for sound, _, _ in shortlist for name in sounds[sound]]
        # "Goblin three" is never a slip for "goblin two".
        names = [name for name in names if not counted or counted == _counted(name.words)]
        for name in names[:_SHORTLIST_LENGTH]:
            sound = sound_likeness(_plain(words), _plain(name.words))
            if counted or not _counted(name.words) or sound == 1:
                yield name, max(sound, words_look_alike(words, name.words))

    def with_part(self, word: str) -> Sequence[Name]:
        """The longer names that have this word in them, as "king" is in "skeleton king"."""
        return self._by_part.get(bare(word), ())

    @cached_property
    def graph(self) -> Trie:
        spoken = [
            (name, tuple(map(unaccented, name.words)) if self._english else name.words) for name in self.names
        ]
        phrases = [words for _, words in spoken]
        if self._english:
            phrases += [(ARTICLE, *words) for name, words in spoken if name.takes_article]
        return Trie(phrases, frozenset(word for name, words in spoken if name.from_table for word in words))

    @cached_property
    def _by_sound(self) -> dict[str, list[Name]]:
        found = defaultdict(list)
        for name in self.names:
            if not name.is_stand_in and not name.is_absent:
                found[run_together(_plain(name.words))].append(name)
        return dict(found)

    @cached_property
    def _by_part(self) -> dict[str, list[Name]]:
        found = defaultdict(list)
        for name in self.names:
            if name.from_table and len(name.words) > 1 and not _counted(name.words):
                for word in name.words:
                    if len(word) >= _SHORTEST_PART:
                        found[bare(word)].append(name)
        return found


class Lexicon:
    """Each list is put together when it is first needed. `language` leaves out other languages' forms."""

    def __init__(self, phrasebook: Phrasebook, vocabulary: Vocabulary, language: str | None = None) -> None:
        self._phrasebook = phrasebook
        self._vocabulary = vocabulary
        self._language = language
        self._names: dict[tuple[str, bool], Names] = {}

    @cached_property
    def table_words(self) -> frozenset[str]:
        """Every word of the fighters' names, the wake word and the magic word."""
        lists = (self.names(source) for source in (FIGHTER, WAKE_WORD, MAGIC_WORD))
        return frozenset(
            word for one in lists for name in one.names if name.from_table for word in name.words
        )

    def names(self, source: str, possessive: bool = False) -> Names:
        key = (source, possessive)
        if key not in self._names:
            names = map(_possessive, self.names(source).names) if possessive else self._gather(source)
            english, of_fighters = self._phrasebook.language == ENGLISH, source in (FIGHTER, NAMED)
            self._names.setdefault(key, Names(list(names), english=english, of_fighters=of_fighters))
        return self._names[key]

    def graphs(self, source: str, possessive: bool = False) -> list[WordGraph]:
        names = self.names("number" if source == "numbers" else source, possessive)
        graphs: list[WordGraph] = [names.graph] if names.names else []
        if self._phrasebook.language == ENGLISH and (numbers := built_in(source)):
            graphs.append(numbers.graph)
        return graphs

    def _gather(self, source: str) -> Iterator[Name]:
        if source == NAMED:
            yield from (name for name in self.names(FIGHTER).names if not name.is_stand_in)
            return
        at_table = self._vocabulary.get(source, {})
        is_run_time = source in RUN_TIME_LISTS or source in self._vocabulary
        takes_article = is_run_time and source not in (WAKE_WORD, MAGIC_WORD)
        for value, ways in at_table.items():
            for words in dict.fromkeys(map(_name_words, ways or (value,))):
                if words:
                    yield _name(Form(words, value), takes_article, from_table=True)
        if source == FIGHTER and self._phrasebook.language == ENGLISH:
            yield from _absent_numbers(at_table)
        spellings = {value.casefold(): value for value in at_table}
        for form in self._phrasebook.lists.get(source, ()):
            if self._language in (None, form.language):
                value = spellings.get(form.value.casefold(), form.value)
                yield _name(Form(form.words, value), takes_article, from_table=False)


def offered_phrases(context: Context) -> tuple[tuple[Words, str], ...]:
    phrases = ((words_of(text), value) for value, texts in context.offers.items() for text in texts)
    return tuple((tuple(map(unaccented, words)), value) for words, value in phrases if words)


def _absent_numbers(fighters: Collection[str]) -> Iterator[Name]:
    for group in (name for name in fighters if f"{name} 2" in fighters):
        most = next(number for number in count(2) if f"{group} {number + 1}" not in fighters)
        for number in sorted({*range(1, max(most + _NEXT_NUMBERS, 20)), *range(20, 100, 10)}):
            if f"{group} {number}" not in fighters:
                words = (*_name_words(group), *spell_number(number))
                yield Name(words, STRANGER_MARK + " ".join(words), takes_article=True)


def _name(form: Form, takes_article: bool, *, from_table: bool) -> Name:
    words = form.words
    if form.value.startswith(STAND_IN) and not from_table:
        return Name(words, form.value)
    if takes_article and words[0] == ARTICLE and len(words) > 1:
        words = words[1:]
    return Name(words, form.value, takes_article, from_table)


def _name_words(text: str) -> Words:
    words = words_of(text)
    return tuple(word for word in words if not is_picture(word)) or words


def _possessive(name: Name) -> Name:
    return Name((*name.words[:-1], name.words[-1] + "'s"), name.value, name.takes_article, name.from_table)


def _plain(words: Words) -> str:
    return " ".join(map(bare, words))


def _counted(words: Words) -> Words:
    return tuple(word for word in words if word in COUNTING_WORDS or word.isdecimal())
