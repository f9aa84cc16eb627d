"""The free transcript: Moonshine's decoder writes, and the acoustic head keeps it to the sound.

Left alone in noise, the decoder makes things up, repeats itself or stops short. It would never write
"Snarfle" either, so each name at the table is offered at each word, and the head says whether it fits.
The language of the table steers it too, and the words that usually come next are also offered.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from voice.asr.graph import WeightedWordGraph
from voice.asr.moonshine.network import Decoding
from voice.asr.moonshine.tokens import END, Tokens
from voice.asr.ngrams import START, History
from voice.asr.search.ctc import Frames, Prefix
from voice.asr.search.labeller import Matrix
from voice.asr.search.units import word_units
from voice.asr.search.written import spoken, written_units

ROWS = 7
TOKENS_A_ROW = 12
TOKEN_BEAM = 9.0
BEAM = 7.0
ACOUSTIC_WEIGHT = 0.2
LANGUAGE_WEIGHT = 0.43
UNIT_BONUS = 0.28
NAME_COST = 1.9
"""In place of whatever the decoder would charge for a name."""
NAME_MISFIT_WEIGHT = 0.22
"""The head has the greater say over a name, since the decoder has none."""
MADE_UP_COST = 3.0
"""For each later piece of a word that nobody here would say, as in "toastall"."""
SHORTEST_NAME = 3
OTHER_NAME_COST = 6.0
FIGHTER_A_UNIT = 3.6
WORD_COST = 3.5
WORD_MISFIT = 6.0
SHORTEST_WORD = 2
SPOTTING_A_UNIT = 2.4
MOST_SPOTTED = 5
FRAMES_A_TOKEN = 5
SPARE_TOKENS = 5
NO_MORE_HEARD = 1.0
MOST_GAINED = 2.5
"""By one more token, from its sound and its language."""


@dataclass(frozen=True)
class Writing:
    tokens: tuple[int, ...]
    decoder: float
    """The decoder's log-probability of the tokens."""
    settled: Prefix
    """The sound of all but the last word..."""
    word: str
    """...which is still being written."""
    heard: Prefix
    units: int
    usual: tuple[float, History] = 0.0, START
    """The language's score for all but the last word, and what stands before that..."""
    language: float = 0.0
    """...and its score for them all."""
    row: int = 0
    owed: tuple[int, ...] = ()
    """The rest of a name's tokens."""

    @property
    def is_whole(self) -> bool:
        return self.tokens[-1:] == (END,)

    @property
    def score(self) -> float:
        acoustic = self.heard.whole if self.is_whole else self.heard.score
        return (
            self.decoder
            + ACOUSTIC_WEIGHT * acoustic
            + UNIT_BONUS * self.units
            + LANGUAGE_WEIGHT * self.language
        )


class _Way(NamedTuple):
    """A way to go on with a row. `promise` is about the most that it could score."""

    promise: float
    row: int
    piece: str
    chance: float
    run: tuple[int, ...] = ()
    """Its tokens. A usual word has none until the head has heard something like it."""


class _Beam:
    """The best of one step. A row is too dear to spend on a capital letter, but a comma may lead on."""

    def __init__(self, floor: float) -> None:
        self.floor = floor
        """No writing at or below this score will be kept."""
        self._kept: dict[tuple[Prefix, bool], Writing] = {}

    def offer(self, writing: Writing) -> None:
        key = writing.heard, writing.word[-1:].isalpha()
        if writing.score > self.floor:
            self._kept[key] = min(self._kept.get(key, writing), writing, key=_rank)
            scores = sorted((one.score for one in self._kept.values()), reverse=True)
            self.floor = max(self.floor, scores[0] - BEAM, *scores[ROWS : ROWS + 1])

    def rows(self) -> list[Writing]:
        return sorted((one for one in self._kept.values() if one.score > self.floor), key=_rank)


class Transcriber:
    def __init__(self, decoding: Decoding, tokens: Tokens, frames: Frames, graph: WeightedWordGraph) -> None:
        self._decoding = decoding
        self._tokens = tokens
        self._frames = frames
        self._language = graph.language
        others = graph.name_words - graph.fighter_words
        unusual = [word for word in others if not word.endswith("'s") and not self._language.is_usual(word)]
        self._names = [
            *_spotted(graph.fighter_words, frames, NAME_COST, FIGHTER_A_UNIT),
            *_spotted(unusual, frames, OTHER_NAME_COST, SPOTTING_A_UNIT),
        ]

    def run(self) -> list[Writing]:
        """The best transcripts that differ in sound, best first."""
        empty = self._frames.empty()
        rows = [Writing((), 0.0, empty, "", empty, 0)]
        whole: dict[Prefix, Writing] = {}
        for _ in range(SPARE_TOKENS + len(self._frames.scores) // FRAMES_A_TOKEN):
            likely = list(map(likely_tokens, self._decoding.logits))
            for row, one in enumerate(rows):
                if not one.owed:
                    ended = self._ended(one, self._decoding.logits[row], likely[row][1])
                    whole[one.heard] = min(ended, whole.get(one.heard, ended), key=_rank)
            best_whole = max(one.score for one in whole.values())
            rows = self._advanced(rows, likely, _Beam(best_whole))
            if all(one.heard in whole and one.score < best_whole + NO_MORE_HEARD for one in rows):
                break
            self._decoding.extend([one.row for one in rows], [one.tokens[-1] for one in rows])
        ranked = sorted(whole.values(), key=_rank)[:ROWS]
        return [one for one in ranked if one.score >= ranked[0].score - BEAM]

    def _advanced(
        self, rows: list[Writing], likely: list[tuple[list[int], float]], beam: _Beam
    ) -> list[Writing]:
        """The most promising ways are tried first, so that most of the others need not be."""
        ways: list[_Way] = []
        for row, one in enumerate(rows):
            if one.owed:
                beam.offer(replace(one, tokens=(*one.tokens, one.owed[0]), row=row, owed=one.owed[1:]))
            else:
                ways += [*self._by_the_decoder(one, row, *likely[row]), *self._usual_words(one, row)]
        for way in sorted(ways, reverse=True):
            if way.promise <= beam.floor:
                break
            writing = rows[way.row]
            heard_way = way if way.run else self._if_heard(writing, way, beam.floor)
            if heard_way and (step := self._written(writing, heard_way, beam.floor)):
                beam.offer(step)
        return beam.rows()

    def _by_the_decoder(self, writing: Writing, row: int, likely: list[int], total: float) -> Iterator[_Way]:
        """Its likeliest tokens, and the names, which it cannot judge."""
        most, logits = writing.score + MOST_GAINED, self._decoding.logits[row]
        for token in filter(self._tokens.is_writable, likely[:TOKENS_A_ROW]):
            chance = float(logits[token]) - total
            yield _Way(most + chance, row, self._tokens.pieces[token], chance, (token,))
        for name, chance in self._names:
            if run := self._tokens.of_name(name):
                yield _Way(most + chance, row, f" {name}", chance, run)

    def _usual_words(self, writing: Writing, row: int) -> Iterator[_Way]:
        usual, history = self._with_the_last_word(writing)
        most = writing.score + LANGUAGE_WEIGHT * (usual - writing.language) - WORD_COST
        for word, score in self._language.followers(history):
            if (size := len(word_units(word))) >= SHORTEST_WORD:
                yield _Way(most + LANGUAGE_WEIGHT * score + UNIT_BONUS * size, row, f" {word}", -WORD_COST)

    def _if_heard(self, writing: Writing, way: _Way, floor: float) -> _Way | None:
        allowed = min((way.promise - floor) / (ACOUSTIC_WEIGHT + NAME_MISFIT_WEIGHT), WORD_MISFIT)
        heard = writing.heard.then(word_units(way.piece[1:]), writing.heard.score - allowed)
        if heard is None or not (run := self._tokens.encode(way.piece)):
            return None
        fit = min(heard.score - writing.heard.score, 0)
        return way._replace(chance=way.chance + NAME_MISFIT_WEIGHT * fit, run=run)

    def _ended(self, writing: Writing, logits: Matrix, total: float) -> Writing:
        """A full stop is taken to end the speech if the head hears no more, which saves a step."""
        last = max((END, *self._tokens.full_stops), key=logits.__getitem__) if writing.units else END
        usual, history = self._with_the_last_word(writing)
        return replace(
            writing,
            tokens=(*writing.tokens, END) if last == END else (*writing.tokens, last, END),
            decoder=writing.decoder + float(logits[last]) - total,
            language=usual + self._language.ending(history),
        )

    def _with_the_last_word(self, writing: Writing) -> tuple[float, History]:
        score, history = self._language.after(writing.usual[1], spoken(writing.word))
        return writing.usual[0] + score, history

    def _written(self, writing: Writing, way: _Way, floor: float) -> Writing | None:
        starts_word = way.piece.startswith(" ")
        settled = writing.heard if starts_word else writing.settled
        word = way.piece if starts_word else writing.word + way.piece
        is_made_up = not starts_word and word[-1].isalpha() and not self._language.may_begin(spoken(word)[-1])
        decoder = writing.decoder + way.chance - MADE_UP_COST * is_made_up
        usual = self._with_the_last_word(writing) if starts_word else writing.usual
        language = usual[0] + self._language.after(usual[1], spoken(word), may_go_on=word[-1].isalpha())[0]
        units = (
            writing.units + len(written_units(word)) - (not starts_word) * len(written_units(writing.word))
        )
        needed = floor - decoder - UNIT_BONUS * units - LANGUAGE_WEIGHT * language
        heard = settled.then(written_units(word), needed / ACOUSTIC_WEIGHT)
        if heard is None:
            return None
        tokens = (*writing.tokens, way.run[0])
        return Writing(tokens, decoder, settled, word, heard, units, usual, language, way.row, way.run[1:])


def _spotted(
    names: Collection[str], frames: Frames, cost: float, misfit_a_unit: float
) -> list[tuple[str, float]]:
    """The few names that the sound may hold somewhere, each with its score there."""
    anywhere, fits = frames.anywhere(), []
    for name in names:
        units = word_units(name)
        if len(units) >= SHORTEST_NAME:
            allowed = misfit_a_unit * len(units)
            if anywhere.then(units[:3], -4 * misfit_a_unit) and (found := anywhere.then(units, -allowed)):
                fits.append((-found.score - allowed, name, min(found.score, 0)))
    return [(name, -cost + NAME_MISFIT_WEIGHT * fit) for _, name, fit in sorted(fits)[:MOST_SPOTTED]]


def likely_tokens(logits: Matrix) -> tuple[list[int], float]:
    """Likeliest first, with the log of their sum. The others add next to nothing to it."""
    top = float(logits.max())
    near = np.flatnonzero(logits > top - TOKEN_BEAM)
    scores = logits[near]
    return near[np.argsort(-scores)].tolist(), top + float(np.log(np.exp(scores - top).sum()))


def _rank(writing: Writing) -> float:
    return -writing.score
