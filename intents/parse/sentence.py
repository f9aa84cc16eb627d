"""One sentence, and what may be read at each place in it when every word must be exact."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from intents.grammar.built_in import LONG_NUMERAL, MAX_NUMERAL_DIGITS, built_in
from intents.grammar.entries import EXPECTED, OFFERED, Talk
from intents.grammar.lexicon import Lexicon, Name, Names, offered_phrases
from intents.grammar.template import Slot
from intents.lang.en import roles
from intents.lang.en.numbers import APART, COUNTING_WORDS
from intents.lang.en.words import ARTICLE, GRUNTS
from intents.meaning import ANYTHING, Context, SlotValue
from intents.parse import costs
from intents.parse.spelling import Edge
from intents.words import Token, Words, is_picture, tokenise, unaccented
from voice.asr.graph import WordGraph

Kind = Literal["name", "stand_in", "fixed", "number", "text", "stranger", "absent"]
"""A stranger is a name that nobody at the table has. It is absent if the game knows such a creature."""


class Filling(NamedTuple):
    """A slot's value, read from tokens `start` to `end`."""

    value: SlotValue
    kind: Kind
    start: int
    end: int
    words: Words
    doubt: float = 0.0
    slack: float = 0.0


class Sentence:
    forgiving = False

    def __init__(self, text: str, lexicon: Lexicon, talk: Talk, context: Context) -> None:
        self.text = text
        self.lexicon = lexicon
        self.talk = talk
        self.context = context
        self.tokens = _fluent(tokenise(text), talk.hesitations | talk.hums, lexicon.table_words)
        self.words = tuple(token.word for token in self.tokens)
        self._edges: dict[int, list[Edge]] = {}
        self._fillings: dict[tuple[str, bool, bool, int], list[Filling]] = {}

    def edges(self, at: int) -> list[Edge]:
        if at not in self._edges:
            self._edges[at] = list(self._read_word(at)) if at < len(self.words) else []
        return self._edges[at]

    def fillings(self, slot: Slot, at: int) -> list[Filling]:
        source = (self.context.expects or "") if slot.source == EXPECTED else slot.source
        key = (source, slot.possessive, slot.source == EXPECTED and source == ANYTHING, at)
        if key not in self._fillings:
            found = self._fill(replace(slot, source=source), at) if at < len(self.words) else ()
            self._fillings[key] = list(found)
        return self._fillings[key]

    def is_filler(self, at: int) -> bool:
        return False

    def walk(self, graph: WordGraph, start: int) -> Iterator[tuple[int, Words, float]]:
        """Each sentence of the graph that begins here: where it ends, its words and their doubt."""
        reached: dict[int, dict[int, tuple[float, Words]]] = {start: {graph.start: (0.0, ())}}
        while reached:
            at = min(reached)
            for node, (doubt, words) in reached.pop(at).items():
                if graph.is_end(node):
                    yield at, words, doubt
                following = graph.following(node)
                for edge in self.edges(at):
                    if edge.word in following:
                        word = self.words[at] if edge.word == LONG_NUMERAL else edge.word
                        apart = (APART,) if words and self._begins_a_number(at) else ()
                        path = (doubt + edge.doubt, (*words, *apart, word))
                        there = reached.setdefault(at + edge.length, {})
                        there[following[edge.word]] = min(path, there.get(following[edge.word], path))

    def _begins_a_number(self, at: int) -> bool:
        """ "20 1" and "twenty, one" are two numbers, though "twenty one" is one."""
        before, token = self.tokens[at - 1], self.tokens[at]
        is_numeral = self.text[before.start].isdecimal() or self.text[token.start].isdecimal()
        is_apart = before.start != token.start and (is_numeral or before.ends_clause)
        return is_apart and before.word in COUNTING_WORDS and token.word in COUNTING_WORDS

    def exact_names(self, names: Names, start: int, at: int) -> Iterator[Filling]:
        """The names whose words begin at `at`. Any tokens from `start` to there are their article."""
        for end in range(at + 1, min(at + names.longest, len(self.words)) + 1):
            for name in names.spelt(self.words[at:end]):
                if at == start or name.takes_article:
                    slack = costs.STAND_IN if name.is_stand_in else costs.STRANGER * name.is_absent
                    slack += costs.ACCENT if name.words != self.words[at:end] else 0.0
                    yield filling_of(name, range(start, end), at > start)._replace(slack=slack)

    def _read_word(self, at: int) -> Iterator[Edge]:
        word = self.words[at]
        if word.isdecimal() and len(word) <= MAX_NUMERAL_DIGITS:
            yield Edge(LONG_NUMERAL)
        if word != LONG_NUMERAL:
            yield Edge(word)

    def _fill(self, slot: Slot, at: int) -> Iterator[Filling]:
        if slot.source == OFFERED:
            yield from self._offered(at)
            return
        names = self.lexicon.names(slot.source, slot.possessive)
        if numbers := built_in(slot.source, typed=self.forgiving):
            for end, words, doubt in self.walk(numbers.graph, at):
                if slot.source != "number" or APART not in words:
                    said = tuple(word for word in words if word != APART)
                    yield Filling(numbers.read(words), "number", at, end, said, doubt)
            if slot.source == "numbers":
                names = self.lexicon.names("number")
            yield from (_as_number(found, slot.source) for found in self.exact_names(names, at, at))
        elif names.names:
            yield from self._find_names(names, at)

    def _offered(self, at: int) -> Iterator[Filling]:
        for words, value in offered_phrases(self.context):
            if tuple(map(unaccented, self.words[at : at + len(words)])) == words:
                yield Filling(value, "fixed", at, at + len(words), words)

    def _find_names(self, names: Names, at: int) -> Iterator[Filling]:
        yield from self.exact_names(names, at, at)
        if self.words[at] == ARTICLE:
            yield from self.exact_names(names, at, at + 1)


def filling_of(name: Name, span: range, with_article: bool, doubt: float = 0.0) -> Filling:
    kind: Kind = "name" if name.from_table else "stand_in" if name.is_stand_in else "fixed"
    words = (ARTICLE, *name.words) if with_article else name.words
    return Filling(name.value, kind, span.start, span.stop, words, doubt)


def is_only_gear(item: Filling, context: Context) -> bool:
    """ "A dagger" is any dagger, unless somebody has the Dagger of Venom."""
    return (
        roles.GEAR_AND_BODY.issuperset(set(item.words) - {ARTICLE})
        and bool(context.carried)
        and item.value not in context.carried[-1]
    )


def _as_number(found: Filling, source: str) -> Filling:
    """A phrase file's own word for a number, as in another language."""
    value = str(found.value)
    if source == "dice" or not value.isdecimal():
        return found
    return found._replace(value=(int(value),) if source == "numbers" else int(value), kind="number")


def _fluent(tokens: list[Token], hesitations: frozenset[str], names: frozenset[str]) -> list[Token]:
    """Drops each "um" and emoji. The pauses round an "um" are no punctuation."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        if grunt := GRUNTS.get((tokens[at - 1].word if at else "", token.word)):
            kept[len(kept) - (bool(kept) and kept[-1].start == tokens[at - 1].start) :] = [
                replace(token, word=grunt)
            ]
        elif token.word in names or not (token.word in hesitations or is_picture(token.word)):
            kept.append(token)
        elif kept and (token.ends_sentence or not kept[-1].ends_sentence):
            kept[-1] = replace(kept[-1], after=token.after if token.ends_sentence else " ")
    return kept
