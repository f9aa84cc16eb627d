"""A typed or freely recognised sentence: words may be misspelt, misheard, or strangers' names."""

import re
from collections.abc import Iterator

from intents.grammar.entries import CREATURE, FIGHTER, NAMED
from intents.grammar.lexicon import STRANGER_MARK as STRANGER_MARK
from intents.grammar.lexicon import Name, Names
from intents.grammar.table import Grammar
from intents.grammar.template import Slot
from intents.lang.en.numbers import COUNTING_WORDS
from intents.lang.en.words import ARTICLE
from intents.meaning import ANYTHING, Context
from intents.parse import costs
from intents.parse.guard import guard_of
from intents.parse.sentence import Filling, Kind, Sentence, filling_of
from intents.parse.spelling import Edge, speller_of
from intents.words import Words, words_of

_MOST_DESCRIBERS = 5
_MOST_STRANGER_WORDS = 3
_MOST_TEXT_WORDS = 40
_LONGEST_INEXACT_NAME = 6
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
_CLINGING = re.compile(r"[^\s\w]*")


class LooseSentence(Sentence):
    forgiving = True

    def __init__(self, text: str, grammar: Grammar, context: Context) -> None:
        super().__init__(text, grammar.lexicon, grammar.phrasebook.talk, context)
        self.grammar = grammar
        self._speller = speller_of(grammar.phrasebook)
        self._guard = guard_of(grammar.phrasebook)
        self._inexact: dict[tuple[Names, int], list[tuple[Name, int, float]]] = {}

    def is_filler(self, at: int) -> bool:
        if not 0 < at < len(self.words):
            return False
        word = self.words[at]
        return word in self.talk.fillers or word == self.words[at - 1] == ARTICLE

    def as_typed(self, start: int, end: int) -> str:
        """The text of these tokens with any symbols that cling to it, less quotes and closing punctuation."""
        first, last = self.tokens[start].start, self.tokens[end - 1].end
        before = _CLINGING.match(self.text[:first][::-1])
        after = _CLINGING.match(self.text, last)
        whole = self.text[first - (before.end() if before else 0) : after.end() if after else last]
        return " ".join(whole.split()).strip(_QUOTES + ".,!?;:")

    def _read_word(self, at: int) -> Iterator[Edge]:
        yield from super()._read_word(at)
        is_name = self.words[at] in self.lexicon.table_words
        for edge in self._speller.edges(self.words[at : at + 2]):
            if not is_name or edge.doubt <= costs.SOUND_ALIKE:
                yield edge

    def _fill(self, slot: Slot, at: int) -> Iterator[Filling]:
        if slot.source == ANYTHING:
            if slot.name != "value":
                yield from self._texts(at, slot.possessive)
            return
        yield from super()._fill(slot, at)
        if slot.source in (FIGHTER, NAMED) and not slot.possessive:
            yield from self._strangers(at)

    def _texts(self, at: int, possessive: bool) -> Iterator[Filling]:
        for end in range(at + 1, min(at + _MOST_TEXT_WORDS, len(self.words)) + 1):
            slack = costs.FREE_TEXT + costs.PER_WORD_OF_TEXT * (end - at - 1)
            if not possessive or self.words[end - 1].endswith("'s"):
                text = self.as_typed(at, end)[: -2 if possessive else None]
                yield Filling(text, "text", at, end, self.words[at:end], slack=slack)

    def _name_starts(self, start: int) -> Iterator[tuple[int, float]]:
        """Where a name may begin, past "the", "that big nasty" and so on, and the doubt of going so far."""
        doubt = 0.0
        yield start, doubt
        for at in range(start, min(start + _MOST_DESCRIBERS, len(self.words) - 1)):
            articles = [edge.doubt for edge in self.edges(at) if (edge.word, edge.length) == (ARTICLE, 1)]
            if not articles and (self.words[at] not in self.talk.describers or self._begins_creature(at)):
                return
            doubt += min(articles) if articles and at == start else costs.FILLER
            yield at + 1, doubt

    def _begins_creature(self, at: int) -> bool:
        """The evil faery is not just any faery."""
        return any(self.exact_names(self.lexicon.names(CREATURE), at, at))

    def _is_inside_a_name(self, names: Names, at: int, end: int) -> bool:
        starts = range(max(0, end - names.longest), at + 1)
        return any(found.end >= end for start in starts for found in self.exact_names(names, start, start))

    def _find_names(self, names: Names, at: int) -> Iterator[Filling]:
        for begins, doubt in self._name_starts(at):
            yield from (found._replace(doubt=doubt) for found in self.exact_names(names, at, begins))
            if (names, begins) not in self._inexact:
                self._inexact[names, begins] = list(self._inexact_names(names, begins))
            for name, end, unlike in self._inexact[names, begins]:
                if begins == at or name.takes_article:
                    yield filling_of(name, range(at, end), begins > at, doubt + unlike)

    def _inexact_names(self, names: Names, at: int) -> Iterator[tuple[Name, int, float]]:
        longest = min(names.longest + 1, _LONGEST_INEXACT_NAME)
        for end in range(at + 1, min(at + longest, len(self.words)) + 1):
            written = self.words[at:end]
            if self._is_inside_a_name(names, at, end):
                continue
            # A kind of creature is no slip for any other name, but "the wolves" may be the wolf.
            kinds = self.lexicon.names(CREATURE).spelt(written) if names.of_fighters else ()
            yield from (
                (name, end, costs.SLIP) for kind in kinds for name in names.spelt(words_of(kind.value))
            )
            for words, doubt in self._variants(at, end):
                yield from ((name, end, doubt) for name in names.spelt(words))
                if not kinds and not self.talk.small_words.issuperset(words):
                    yield from ((name, end, doubt + more) for name, more in _resembling(names, words))
            if len(written) == 1 and written[0] not in self.talk.small_words:
                doubt = costs.UNSURE if kinds else costs.PART_OF_A_NAME
                yield from ((name, end, doubt) for name in names.with_part(written[0]))

    def _variants(self, at: int, end: int) -> Iterator[tuple[Words, float]]:
        """The words as written, then "goblin number two" and "goblin to" as "goblin two"."""
        yield self.words[at:end], 0.0
        if end - at > 2 and self.words[end - 2] == "number":
            yield (*self.words[at : end - 2], self.words[end - 1]), costs.FILLER
        for edge in self.edges(end - 1):
            if edge.doubt and edge.length == 1 and edge.word in COUNTING_WORDS:
                yield (*self.words[at : end - 1], edge.word), edge.doubt

    def _strangers(self, start: int) -> Iterator[Filling]:
        fighters, creatures = self.lexicon.names(FIGHTER), self.lexicon.names(CREATURE)
        at, doubt = max(self._name_starts(start))
        for end in range(at + 1, min(at + max(_MOST_STRANGER_WORDS, creatures.longest), len(self.words)) + 1):
            words = self.words[at:end]
            kind: Kind = "absent" if creatures.spelt(words) else "stranger"
            if at == start and kind == "stranger" and all(map(self._speller.knows, words)):
                continue
            if not fighters.spelt(words) and (kind == "absent" or self._could_be_a_name(at, end)):
                value = STRANGER_MARK + self.as_typed(at, end).lower()
                slack = costs.STRANGER + costs.PER_WORD_AROUND * len(words)
                yield Filling(value, kind, start, end, self.words[start:end], doubt, slack)

    def _could_be_a_name(self, at: int, end: int) -> bool:
        words, talk = self.words[at:end], self.talk
        ordinary = (talk.small_words, talk.links, talk.fillers, talk.harmless, talk.clear_verbs)
        return (
            len(words) <= _MOST_STRANGER_WORDS
            and not COUNTING_WORDS.issuperset(words)
            and not any(
                name.value in self.context.heroes for name in self.lexicon.names(NAMED).spelt(words[:1])
            )
            and not any(self._guard.is_cue(word) or any(word in some for some in ordinary) for word in words)
            and not any(token.ends_clause for token in self.tokens[at : end - 1])
        )


def _resembling(names: Names, words: Words) -> Iterator[tuple[Name, float]]:
    for name, likeness in names.like(words):
        is_split = len(words) > len(name.words)
        # "Skeleton king" is not a long way to say "skeleton".
        has_extra_word = is_split and name.words in (words[: len(name.words)], words[-len(name.words) :])
        # Short fixed words such as "yes" and "stun" are too like too many others.
        is_fragile = is_split or not name.from_table
        if (
            likeness >= (costs.LEAST_LIKENESS_IF_SPLIT if is_fragile else costs.LEAST_LIKENESS)
            and not has_extra_word
        ):
            yield name, costs.INEXACT_NAME + costs.PER_UNLIKENESS * (1 - likeness)
