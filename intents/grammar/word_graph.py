"""A network with its slots filled in: the graph of plain words that a recogniser listens for."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from intents.grammar.network import Network, State, Symbol
from intents.grammar.template import Slot
from intents.words import Words
from voice.asr.graph import WordGraph


class Trie:
    """The graph of a few whole phrases."""

    start = 0

    def __init__(self, phrases: Iterable[Words], name_words: frozenset[str] = frozenset()) -> None:
        self.name_words = name_words
        self._phrases = list(phrases)
        self._following: list[dict[str, int]] = [{}]
        self._ends = set()
        for phrase in self._phrases:
            node = self.start
            for word in phrase:
                node = self._following[node].setdefault(word, len(self._following))
                if node == len(self._following):
                    self._following.append({})
            self._ends.add(node)

    def following(self, node: int) -> Mapping[str, int]:
        return self._following[node]

    def is_end(self, node: int) -> bool:
        return node in self._ends

    def word_pairs(self) -> frozenset[tuple[str, str]]:
        return frozenset(pair for one in self._phrases for pair in zip(("", *one), (*one, ""), strict=True))


class _InSlot(NamedTuple):
    graph: WordGraph
    node: int
    then: State


_Places = frozenset[State | _InSlot]


class Graph:
    """Implements `voice.asr.graph.WordGraph`. A hum ("um") may come anywhere and changes nothing."""

    start = 0

    def __init__(
        self,
        network: Network,
        fill: Callable[[Slot], Sequence[WordGraph]] = lambda _: (),
        hums: frozenset[str] = frozenset(),
    ) -> None:
        self._network = network
        self._fill = fill
        self._hums = sorted(hums)
        self._places: list[_Places] = [frozenset({network.start})]
        self._numbers = {self._places[0]: self.start}
        self._following: dict[int, dict[str, int]] = {}
        self._lock = threading.Lock()

    def following(self, node: int) -> Mapping[str, int]:
        if node not in self._following:
            with self._lock:
                onward = {word: self._number(places) for word, places in sorted(self._onward(node).items())}
                self._following.setdefault(node, dict.fromkeys(self._hums, node) | onward)
        return self._following[node]

    def is_end(self, node: int) -> bool:
        return any(isinstance(place, State) and place.moves.endings for place in self._places[node])

    @cached_property
    def name_words(self) -> frozenset[str]:
        slots = [symbol for symbol in self._network.neighbours if isinstance(symbol, Slot)]
        return frozenset(word for slot in slots for graph in self._fill(slot) for word in graph.name_words)

    def word_pairs(self) -> frozenset[tuple[str, str]]:
        return self._word_pairs

    @cached_property
    def _word_pairs(self) -> frozenset[tuple[str, str]]:
        pairs: set[tuple[str, str]] = set()
        first: dict[Symbol, set[str]] = {}
        last: dict[Symbol, set[str]] = {}
        for symbol in self._network.neighbours:
            if isinstance(symbol, str):
                first[symbol] = last[symbol] = {symbol}
                continue
            inner = [pair for graph in self._fill(symbol) for pair in graph.word_pairs()]
            first[symbol] = {later for earlier, later in inner if not earlier}
            last[symbol] = {earlier for earlier, later in inner if not later}
            pairs.update(pair for pair in inner if all(pair))
        for symbol, following in self._network.neighbours.items():
            next_words = {word for other in following for word in first[other]}
            pairs.update((earlier, later) for earlier in last[symbol] for later in next_words)
        for word in {earlier for earlier, _ in pairs}.union(self._hums) if pairs else ():
            pairs.update(pair for hum in self._hums for pair in ((word, hum), (hum, word)))
        return frozenset(pairs)

    def _number(self, places: set[State | _InSlot]) -> int:
        key = frozenset(places)
        if key not in self._numbers:
            self._numbers[key] = len(self._places)
            self._places.append(key)
        return self._numbers[key]

    def _onward(self, node: int) -> dict[str, set[State | _InSlot]]:
        onward: dict[str, set[State | _InSlot]] = defaultdict(set)
        in_slots = [place for place in self._places[node] if isinstance(place, _InSlot)]
        for moves in (place.moves for place in self._places[node] if isinstance(place, State)):
            for word, state in moves.words.items():
                onward[word].add(state)
            for slot, state in moves.slots.items():
                in_slots += [_InSlot(graph, graph.start, state) for graph in self._fill(slot)]
        for graph, inner, then in in_slots:
            for word, deeper in graph.following(inner).items():
                if graph.is_end(deeper):
                    onward[word].add(then)
                if graph.following(deeper):
                    onward[word].add(_InSlot(graph, deeper, then))
        return onward
