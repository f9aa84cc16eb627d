"""The free transcript: Moonshine's decoder writes, and the acoustic head keeps it to the sound.

Left alone in noise, the decoder makes things up, repeats itself or stops short. It would never write
"Snarfle" either, so each name at the table is offered at each word, and the head says whether it fits.
Word pairs from the talk of a game steer it too, and the words that usually come next are also offered.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from voice.asr.graph import WeightedWordGraph
from voice.asr.moonshine.network import Decoding
from voice.asr.moonshine.tokens import END, Tokens
from voice.asr.search.ctc import Frames, Prefix
from voice.asr.search.labeller import Matrix
from voice.asr.search.language import EDGE, Language
from voice.asr.search.units import word_units
from voice.asr.search.written import spoken, written_units

ROWS = 5
TOKENS_A_ROW = 12
TOKEN_BEAM = 9.0
BEAM = 7.0
ACOUSTIC_WEIGHT = 0.23
LANGUAGE_WEIGHT = 0.52
UNIT_BONUS = 0.33
NAME_COST = 3.0
"""In place of whatever the decoder would charge for a name."""
NAME_MISFIT_WEIGHT = 0.22
"""The head has the greater say over a name, since the decoder has none."""
SHORTEST_NAME = 3
OTHER_NAME_COST = 6.0
FIGHTER_A_UNIT = 3.2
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
    usual: tuple[float, str] = 0.0, EDGE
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


class Transcriber:
    def __init__(self, decoding: Decoding, tokens: Tokens, frames: Frames, graph: WeightedWordGraph) -> None:
        self._decoding = decoding
        self._tokens = tokens
        self._frames = frames
        self._language = Language(graph)
        self._names = [
            *_spotted(graph.fighter_words, frames, NAME_COST, FIGHTER_A_UNIT),
            *_spotted(self._language.names - graph.fighter_words, frames, OTHER_NAME_COST, SPOTTING_A_UNIT),
        ]
        self._best = -np.inf
        """The best score of this step so far."""

    def run(self) -> list[Writing]:
        """The best transcripts that differ in sound, best first."""
        empty = self._frames.empty()
        beam = [Writing((), 0.0, empty, "", empty, 0)]
        whole: dict[Prefix, Writing] = {}
        for _ in range(SPARE_TOKENS + len(self._frames.scores) // FRAMES_A_TOKEN):
            self._best = -np.inf
            steps = sorted(
                (step for row, one in enumerate(beam) for step in self._steps(one, row)), key=_rank
            )
            for step in (step for step in steps if step.is_whole):
                whole[step.heard] = min(step, whole.get(step.heard, step), key=_rank)
            best_whole = max((one.score for one in whole.values()), default=-np.inf)
            beam = _distinct(steps, max(steps[0].score - BEAM, best_whole))
            if not beam or all(one.heard in whole and one.score < best_whole + NO_MORE_HEARD for one in beam):
                break
            self._decoding.extend([one.row for one in beam], [one.tokens[-1] for one in beam])
        ranked = sorted(whole.values(), key=_rank)[:ROWS]
        return [one for one in ranked if one.score >= ranked[0].score - BEAM]

    def _steps(self, writing: Writing, row: int) -> Iterator[Writing]:
        if writing.owed:
            yield replace(writing, tokens=(*writing.tokens, writing.owed[0]), row=row, owed=writing.owed[1:])
            return
        logits = self._decoding.logits[row]
        likely, total = likely_tokens(logits)
        ways: list[tuple[str, tuple[int, ...], float]] = [
            (self._tokens.pieces[token], (token,), float(logits[token]) - total)
            for token in likely[:TOKENS_A_ROW]
            if self._tokens.is_writable(token)
        ]
        ways += [
            (f" {name}", run, chance) for name, chance in self._names if (run := self._tokens.of_name(name))
        ]
        usual, before = self._with_the_last_word(writing)
        ways += self._usual_words(writing, before)
        for piece, run, chance in ways:
            is_in_reach = writing.score + chance + MOST_GAINED > self._best - BEAM
            if is_in_reach and (step := self._written(writing, piece, run, chance, row)):
                self._best = max(self._best, step.score)
                yield step
        # A full stop is taken to end the speech if the head hears no more, which saves the decoder a step.
        last = max((END, *self._tokens.full_stops), key=logits.__getitem__) if writing.units else END
        tokens = (*writing.tokens, END) if last == END else (*writing.tokens, last, END)
        decoder, language = (
            writing.decoder + float(logits[last]) - total,
            usual + self._language.ending(before),
        )
        yield replace(writing, tokens=tokens, decoder=decoder, language=language)

    def _usual_words(self, writing: Writing, before: str) -> Iterator[tuple[str, tuple[int, ...], float]]:
        for word in self._language.followers(before):
            units = word_units(word)
            if len(units) >= SHORTEST_WORD and (
                heard := writing.heard.then(units, writing.heard.score - WORD_MISFIT)
            ):
                fit = min(heard.score - writing.heard.score, 0)
                yield f" {word}", self._tokens.encode(f" {word}"), -WORD_COST + NAME_MISFIT_WEIGHT * fit

    def _with_the_last_word(self, writing: Writing) -> tuple[float, str]:
        score, before = self._language.after(writing.usual[1], spoken(writing.word))
        return writing.usual[0] + score, before

    def _written(
        self, writing: Writing, piece: str, run: tuple[int, ...], chance: float, row: int
    ) -> Writing | None:
        starts_word = piece.startswith(" ")
        settled, word = (writing.heard, piece) if starts_word else (writing.settled, writing.word + piece)
        units = (
            writing.units + len(written_units(word)) - (not starts_word) * len(written_units(writing.word))
        )
        decoder = writing.decoder + chance
        usual = self._with_the_last_word(writing) if starts_word else writing.usual
        language = usual[0] + self._language.after(usual[1], spoken(word), may_go_on=word[-1].isalpha())[0]
        needed = self._best - BEAM - decoder - UNIT_BONUS * units - LANGUAGE_WEIGHT * language
        heard = settled.then(written_units(word), needed / ACOUSTIC_WEIGHT)
        if heard is None:
            return None
        return Writing(
            (*writing.tokens, run[0]), decoder, settled, word, heard, units, usual, language, row, run[1:]
        )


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


def _distinct(steps: list[Writing], floor: float) -> list[Writing]:
    """A row is too dear to spend on a capital letter, but a comma may be the way to the next word."""
    kept: dict[tuple[Prefix, bool], Writing] = {}
    for step in steps:
        if not step.is_whole and step.score > floor and len(kept) < ROWS:
            kept.setdefault((step.heard, step.word[-1:].isalpha()), step)
    return list(kept.values())
