"""All that is worked out from a phrasebook alone, and so outlasts changes at the table."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from intents.grammar.entries import ANY_QUESTION, EXPECTED, OFFERED, Entry, Phrasebook
from intents.grammar.lexicon import MAGIC_WORD, WAKE_WORD
from intents.grammar.network import Network
from intents.grammar.template import (
    IMPOSSIBLE,
    Choice,
    Series,
    Slot,
    Template,
    choice,
    optional,
    repeat,
    series,
    without,
)
from intents.grammar.word_graph import Graph
from intents.lang.en.numbers import NUMBER_WORDS
from intents.lang.en.words import ARTICLE
from intents.meaning import ANSWER
from intents.words import Words

_KEPT_PHRASEBOOKS = 4
_KEPT_NETWORKS = 32


class Compiled:
    def __init__(self, phrasebook: Phrasebook) -> None:
        self._phrasebook = phrasebook
        bare_answer = Entry(
            ANSWER, Slot("value", EXPECTED), language=phrasebook.language, answers=ANY_QUESTION
        )
        offer = Entry(ANSWER, Slot("value", OFFERED), language=phrasebook.language, answers=OFFERED)
        self.entries = (*phrasebook.entries, offer, bare_answer)
        self.network = Network(entry.template for entry in self.entries)
        self.before = Graph(Network([repeat(_any_of(phrasebook.talk.before))]))
        self.after = Graph(Network([repeat(_any_of(phrasebook.talk.after))]))
        self.spoken_network = lru_cache(_KEPT_NETWORKS)(self._spoken_network)
        self._pruned: dict[frozenset[str], dict[Template, Template]] = {}

    @cached_property
    def sources(self) -> frozenset[str]:
        """The lists that any slot draws from."""
        return frozenset(leaf.source for leaf in self._leaves if isinstance(leaf, Slot))

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that a sentence can hold outside its slots."""
        talk = self._phrasebook.talk
        words = {leaf for leaf in self._leaves if isinstance(leaf, str)} | NUMBER_WORDS | {ARTICLE}
        words.update(word for phrase in (*talk.before, *talk.after) for word in phrase)
        return frozenset(words)

    def prune(self, template: Template, empty_lists: frozenset[str]) -> Template:
        return without(template, empty_lists, self._pruned.setdefault(empty_lists, {}))

    @cached_property
    def _leaves(self) -> frozenset[Template]:
        return frozenset(_leaves_of(self.network.templates))

    def _spoken_network(
        self, unaddressed: tuple[Entry, ...], addressed: tuple[Entry, ...], empty_lists: frozenset[str]
    ) -> Network:
        """Whole spoken sentences. Empty lists are pruned, so that no path leads nowhere."""
        talk = self._phrasebook.spoken_talk
        magic = optional(self.prune(Slot("magic", MAGIC_WORD), empty_lists))
        wake = series(optional(_any_of(talk.hails)), self.prune(Slot("wake", WAKE_WORD), empty_lists))
        before, after = repeat(_any_of(talk.before)), repeat(_any_of(talk.after))

        def framed(entries: tuple[Entry, ...]) -> Template:
            commands = choice(self.prune(entry.template, empty_lists) for entry in entries)
            return series(magic, before, commands, after, magic)

        sentences = (framed(unaddressed), series(wake, framed(addressed)))
        return Network(sentence for sentence in sentences if sentence is not IMPOSSIBLE)


@lru_cache(_KEPT_PHRASEBOOKS)
def compile_phrasebook(phrasebook: Phrasebook) -> Compiled:
    return Compiled(phrasebook)


def _any_of(phrases: Iterable[Words]) -> Template:
    return choice(series(*phrase) for phrase in phrases)


def _leaves_of(templates: Iterable[Template]) -> Iterator[Template]:
    waiting = list(templates)
    seen = set(waiting)
    while waiting:
        template = waiting.pop()
        if isinstance(template, Series | Choice):
            waiting += [part for part in template.parts if part not in seen]
            seen.update(template.parts)
        else:
            yield template
