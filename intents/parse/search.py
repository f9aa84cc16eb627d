"""Finds the commands that can be read from one place in a sentence, cheapest first."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from intents.grammar.network import State
from intents.lang.en.words import ARTICLES
from intents.parse import costs
from intents.parse.sentence import Filling, Sentence
from intents.words import Words

MAX_PATHS = 3000
"""Bounds the work on one sentence whatever a phrase file holds. Real sentences take a few hundred at most."""


class Path(NamedTuple):
    """A sentence as read so far, from token `start` up to token `at`."""

    state: State
    start: int
    at: int
    words: Words = ()
    fillings: tuple[tuple[str, Filling], ...] = ()
    doubt: float = 0.0
    worst: float = 0.0
    slack: float = 0.0

    def then(self, state: State, at: int, words: Words, doubt: float) -> "Path":
        worst = max(self.worst, doubt)
        return Path(
            state, self.start, at, self.words + words, self.fillings, self.doubt + doubt, worst, self.slack
        )


def complete_paths(sentence: Sentence, state: State, start: int) -> Iterator[Path]:
    order = count()
    waiting = [(0.0, next(order), Path(state, start, start))]
    seen: set[tuple[object, ...]] = set()
    while waiting and len(seen) < MAX_PATHS:
        path = heapq.heappop(waiting)[-1]
        key = (path.state, path.at, *((name, filling.value) for name, filling in path.fillings))
        if key in seen:
            continue
        seen.add(key)
        if path.state.moves.endings:
            yield path
        for onward in _onward(sentence, path):
            if onward.doubt <= costs.MOST_DOUBT:
                heapq.heappush(waiting, (onward.doubt + onward.slack, next(order), onward))


def _onward(sentence: Sentence, path: Path) -> Iterator[Path]:
    moves, at = path.state.moves, path.at
    for edge in sentence.edges(at):
        if edge.word in moves.words:
            yield path.then(moves.words[edge.word], at + edge.length, (edge.word,), edge.doubt)
    for slot, state in moves.slots.items():
        for filling in sentence.fillings(slot, at):
            longer = path.then(state, filling.end, filling.words, filling.doubt)
            yield longer._replace(
                fillings=(*path.fillings, (slot.name, filling)), slack=path.slack + filling.slack
            )
    if sentence.forgiving and at > path.start:
        if sentence.is_filler(at):
            yield path.then(path.state, at + 1, (), costs.FILLER)
        for article in ARTICLES:
            if article in moves.words and at < len(sentence.words):
                yield path.then(moves.words[article], at, (article,), costs.MISSING_ARTICLE)
