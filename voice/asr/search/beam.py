"""One beam search that makes both passes: row 0 writes freely, and the others are held to the graph.

A row is a run of tokens, and costs decoder time. A path is one way of reading a row as words of the graph,
and costs next to nothing. Paths that have read the same words are merged, and their probabilities summed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from voice.asr.recogniser import Hearing, Hypothesis
from voice.asr.search.decoding import Breadth, Decoding
from voice.asr.search.spelling import WHOLE, Arcs
from voice.asr.search.token_graph import TokenGraph

HABIT_WEIGHT = 0.55
"""The share of the model's taste for everyday English that is taken away, and replaced by the grammar's."""
RAREST_HABIT = -12.0
PATHS_A_ROW = 7
ARCS_A_ROW = 2
"""From any one path."""
ESTABLISHED = 3.0
"""The beam narrows once a path is this far ahead of the free pass."""
LEAD_COST = 2.0
"""For starting a sentence after other talk."""
LEAD_HOPELESS = 9.0
MOST_HYPOTHESES = 16
FREE_ROW = 0
SHORTEST_LOOP = 4


class Progress(NamedTuple):
    """The words so far. The last is still being written unless `place` is WHOLE."""

    lead: str
    words: tuple[str, ...]
    node: int
    place: int


@dataclass(slots=True)
class Path:
    progress: Progress
    score: float
    plain: float
    """The model's own log-probability."""
    row: int
    token: int = 0
    marks: int = 0
    """Punctuation marks since the last word..."""
    ending: float = 0.0
    """...and their log-probability."""


class Search:
    def __init__(self, decoding: Decoding, graph: TokenGraph, breadth: Breadth) -> None:
        self._breadth = breadth
        self._decoding = decoding
        self._graph = graph
        self._tokens = graph.tokens
        self._paths = [Path(Progress("", (), graph.words.start, WHOLE), 0.0, 0.0, FREE_ROW)]
        self._free: list[int] = []
        self._free_score = 0.0
        self._free_ended = False
        self._sentences: dict[tuple[str, str], Hypothesis] = {}
        self._best_sentence = -np.inf
        self._unfinished: Hypothesis | None = None

    def run(self, most_tokens: int) -> Hearing:
        for _ in range(most_tokens):
            self._note_endings()
            self._start_after_talk()
            self._write_freely()
            if not self._advance(self._merged(self._candidates())):
                break
        ranked = sorted(self._sentences.values(), key=lambda one: -one.score)[:MOST_HYPOTHESES]
        hypotheses = tuple(replace(one, fit=one.fit - self._free_score) for one in ranked)
        free = Hypothesis(self._tokens.text(self._free), self._free_score)
        return Hearing(hypotheses, free, self._unfinished)

    def _write_freely(self) -> None:
        if self._free_ended:
            return
        scores = self._decoding.heard[FREE_ROW]
        token = int(scores.argmax())
        if not self._tokens.pieces[token].isascii():
            scores[self._tokens.foreign] = -np.inf
            token = int(scores.argmax())
        self._free_score += float(scores[token])
        self._free.append(token)
        self._free_ended = token == self._tokens.end
        if loop := _loop_length(self._free):
            del self._free[-loop:]
            self._free_ended = True

    def _start_after_talk(self) -> None:
        """A command may follow other talk, but only where the free pass puts a break."""
        if self._free and not self._free_ended and self._free[-1] in self._tokens.punctuation:
            progress = Progress(self._tokens.text(self._free), (), self._graph.words.start, WHOLE)
            self._paths.append(Path(progress, self._free_score - LEAD_COST, self._free_score, FREE_ROW))

    def _note_endings(self) -> None:
        for path in self._paths:
            lead, words, node, place = path.progress
            if place != WHOLE or not words:
                continue
            text = " ".join(words)
            silence = float(self._decoding.heard[path.row, self._tokens.end])
            score = path.score + silence
            if (chance := self._graph.openings(node).ending) is not None:
                self._note(
                    Hypothesis(text, score + chance, lead, path.plain + silence, path.ending + silence)
                )
            elif self._unfinished is None or score > self._unfinished.score:
                self._unfinished = Hypothesis(text, score, lead)

    def _note(self, sentence: Hypothesis) -> None:
        if known := self._sentences.get((sentence.lead, sentence.text)):
            score, fit = np.logaddexp((sentence.score, sentence.fit), (known.score, known.fit)).tolist()
            sentence = replace(sentence, score=score, fit=fit, ending=max(sentence.ending, known.ending))
        self._sentences[sentence.lead, sentence.text] = sentence
        self._best_sentence = max(self._best_sentence, sentence.score)

    def _candidates(self) -> list[Path]:
        beam, narrow = self._breadth.beam, self._breadth.narrow_beam
        floor = max(self._free_score - self._breadth.hopeless, self._best_sentence - narrow)
        found: list[Path] = []
        for path in sorted(self._paths, key=lambda path: -path.score):
            lowest = max(floor, self._free_score - LEAD_COST - LEAD_HOPELESS) if path.progress.lead else floor
            steps = list(self._steps(path, lowest))
            found += steps
            best = max((step.score for step in steps), default=-np.inf)
            floor = max(floor, best - (narrow if best > self._free_score + ESTABLISHED else beam))
        return sorted((path for path in found if path.score >= floor), key=lambda path: -path.score)

    def _steps(self, path: Path, floor: float) -> Iterator[Path]:
        lead, words, node, place = path.progress
        if place != WHOLE:
            for _, token, then, score, plain in self._best_arcs(
                path, self._graph.within(words[-1], place), floor
            ):
                yield Path(Progress(lead, words, node, then), score, plain, path.row, token)
            return
        openings = self._graph.openings(node)
        for arc, token, then, score, plain in self._best_arcs(path, openings.arcs, floor):
            word, after = openings.words[openings.owners[arc]]
            yield Path(Progress(lead, (*words, word), after, then), score, plain, path.row, token)
        if words and path.marks < 2:
            marks = self._decoding.heard[path.row, self._tokens.punctuation]
            token = self._tokens.punctuation[int(marks.argmax())]
            any_mark = float(np.logaddexp.reduce(marks))
            if path.score + any_mark >= floor:
                score, plain, ending = (part + any_mark for part in (path.score, path.plain, path.ending))
                yield Path(path.progress, score, plain, path.row, token, path.marks + 1, ending)

    def _best_arcs(
        self, path: Path, arcs: Arcs, floor: float
    ) -> Iterator[tuple[int, int, int, float, float]]:
        """Each arc's index, token and place, with the path's two scores after it."""
        heard = self._decoding.heard[path.row][arcs.tokens]
        habit = np.maximum(self._decoding.habit[path.row][arcs.tokens], RAREST_HABIT)
        scores = heard - HABIT_WEIGHT * habit + arcs.weights + path.score
        good = (scores >= floor).nonzero()[0]
        if len(good) > (most := ARCS_A_ROW * self._breadth.rows):
            good = good[np.argpartition(scores[good], -most)[-most:]]
        columns = (good, arcs.tokens[good], arcs.places[good], scores[good], heard[good] + path.plain)
        return zip(*(column.tolist() for column in columns), strict=True)

    def _merged(self, candidates: list[Path]) -> list[Path]:
        merged: dict[tuple[Progress, int], Path] = {}
        counted: set[tuple[Progress, int, int]] = set()
        for path in candidates:
            # The same tokens may spell a name both by letter and by sound, and must count only once.
            if (path.progress, path.row, path.token) in counted:
                continue
            counted.add((path.progress, path.row, path.token))
            best = merged.setdefault((path.progress, path.marks), path)
            if best is not path:
                best.score = float(np.logaddexp(best.score, path.score))
                best.plain = max(best.plain, path.plain)
        return sorted(merged.values(), key=lambda path: -path.score)[: PATHS_A_ROW * self._breadth.rows]

    def _advance(self, paths: list[Path]) -> bool:
        rows = {} if self._free_ended else {(FREE_ROW, self._free[-1]): FREE_ROW}
        self._paths = []
        for path in paths:
            if (path.row, path.token) in rows or len(rows) < self._breadth.rows:
                path.row = rows.setdefault((path.row, path.token), len(rows))
                self._paths.append(path)
        if rows:
            self._decoding.extend([row for row, _ in rows], [token for _, token in rows])
        return bool(rows)


def _loop_length(tokens: list[int]) -> int:
    """How many of the last tokens only repeat those before. Once it starts to, the model never stops."""
    for period in range(1, len(tokens) // 2 + 1):
        length = period * -(-SHORTEST_LOOP // period)
        if len(tokens) >= length + period and tokens[-length:] == tokens[-length - period : -period]:
            return length
    return 0
