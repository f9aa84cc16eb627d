"""A phrasebook joined with the names at one table."""

import random
from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from intents.grammar.compiled import compile_phrasebook
from intents.grammar.decoys import WithDecoys
from intents.grammar.entries import ALIAS, ENGLISH, EXPECTED, FIGHTER, OFFERED, Entry, Phrasebook
from intents.grammar.lexicon import MAGIC_WORD, WAKE_WORD, Lexicon, offered_phrases
from intents.grammar.sampling import sample_sentence
from intents.grammar.sayings import language_at
from intents.grammar.template import IMPOSSIBLE, Slot
from intents.grammar.weighted_graph import WeightedGraph
from intents.grammar.word_graph import Graph, Trie
from intents.lang.en.words import ARTICLE
from intents.meaning import Context, Vocabulary
from intents.words import unaccented
from voice.asr.graph import WeightedWordGraph, WordGraph
from voice.asr.language import Language

OWN_SENTENCES = 300
OWN_ATTACKS = 150
"""So many of the grammar's own are drawn for the recogniser's language."""


class Grammar:
    """Cheap to build, since each part is made when first needed. Two threads may share one."""

    def __init__(
        self,
        phrasebook: Phrasebook,
        vocabulary: Vocabulary,
        wake_word: str | None = None,
        magic_word: str | None = None,
    ) -> None:
        self.phrasebook = phrasebook
        self.compiled = compile_phrasebook(phrasebook)
        lists = {source: dict(values) for source, values in vocabulary.items()}
        for source, word in ((WAKE_WORD, wake_word), (MAGIC_WORD, magic_word)):
            lists[source] = {word: (word,), **lists.get(source, {})} if word else {}
        self.lexicon = Lexicon(phrasebook, lists)
        is_english = phrasebook.language == ENGLISH
        self._spoken_lexicon = self.lexicon if is_english else Lexicon(phrasebook, lists, phrasebook.language)
        self._graphs: dict[Hashable, WeightedWordGraph] = {}
        self._with_decoys: dict[int, WeightedWordGraph] = {}
        self._graphs_by_context: dict[Hashable, WeightedWordGraph] = {}

    def graph(self, context: Context) -> WeightedWordGraph:
        """The sentences to listen for. Contexts that give the same graph get the same object."""
        key = (
            context.expects,
            context.flags,
            context.only,
            context.needs_wake_word,
            offered_phrases(context),
            context.heroes,
            context.foes_looks,
        )
        if key not in self._graphs_by_context:
            self._graphs_by_context[key] = self._build_graph(context)
        return self._graphs_by_context[key]

    def listening_graph(self, context: Context) -> WeightedWordGraph:
        """`graph`, with the near misses that a recogniser must be free to hear instead."""
        graph = self.graph(context)
        if self.phrasebook.language != ENGLISH:
            return graph
        return self._with_decoys.setdefault(id(graph), WithDecoys(graph))

    def examples(self, count: int, seed: int, context: Context | None = None, action: str = "") -> list[str]:
        """Random sentences of the graph, spread evenly over its entries, or over those of one action."""
        context = context or Context()
        empty = self._empty_lists(context)
        entries = [
            one for one in self._spoken_entries(context) if not one.needs_wake_word(context, spoken=True)
        ]
        pruned = (
            self.compiled.prune(entry.template, empty) for entry in entries if action in ("", entry.action)
        )
        templates = [template for template in pruned if template is not IMPOSSIBLE]
        chance = random.Random(seed)
        return [
            " ".join(
                sample_sentence(chance.choice(templates), lambda slot: self._fill(slot, context), chance)
            )
            for _ in range(count if templates else 0)
        ]

    def _build_graph(self, context: Context) -> WeightedWordGraph:
        entries = self._spoken_entries(context)
        unaddressed = tuple(entry for entry in entries if not entry.needs_wake_word(context, spoken=True))
        empty = self._empty_lists(context)
        addressed = () if WAKE_WORD in empty else entries
        network = self.compiled.spoken_network(unaddressed, addressed, empty)
        graph = Graph(network, lambda slot: self._fill(slot, context), self.phrasebook.spoken_talk.hums)
        aliases = {name.value for name in self._spoken_lexicon.names(ALIAS).names}
        fighters = [name for name in self._spoken_lexicon.names(FIGHTER).names if name.from_table]
        fighter_words = frozenset(
            unaccented(word) for name in fighters if name.value not in aliases for word in name.words
        )
        answers = self._fill(Slot("", EXPECTED), context)
        answer_words = {word for answer in answers for word in answer.following(answer.start)} - {ARTICLE}
        language = partial(self._language, context)
        weighted = WeightedGraph(graph, self.phrasebook, fighter_words, answer_words, language)
        sentences = unaddressed, addressed, context.expects, offered_phrases(context)
        return self._graphs.setdefault((sentences, context.heroes, context.foes_looks), weighted)

    def _language(self, context: Context) -> Language:
        awake = replace(context, needs_wake_word=False)
        own = self.examples(OWN_SENTENCES, 0, awake) + self.examples(OWN_ATTACKS, 0, awake, action="attack")
        return language_at(self._spoken_lexicon, context, own)

    def _spoken_entries(self, context: Context) -> tuple[Entry, ...]:
        language = self.phrasebook.language
        entries = self.compiled.entries
        return tuple(
            one for one in entries if one.is_open(context) and one.language == language and not one.free_text
        )

    def _empty_lists(self, context: Context) -> frozenset[str]:
        sources = self.compiled.sources | {WAKE_WORD, MAGIC_WORD}
        return frozenset(source for source in sources if not self._fill(Slot("", source), context))

    def _fill(self, slot: Slot, context: Context) -> list[WordGraph]:
        if slot.source == OFFERED:
            phrases = [words for words, _ in offered_phrases(context)]
            return [Trie(phrases)] if phrases else []
        source = (context.expects or "") if slot.source == EXPECTED else slot.source
        return self._spoken_lexicon.graphs(source, slot.possessive)
