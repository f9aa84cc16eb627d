"""What Moonshine measures about each hypothesis, for its calibration to weigh."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, pairwise

from voice.asr.graph import WeightedWordGraph, sentence_chance
from voice.asr.moonshine.rescoring import WordScore
from voice.asr.recogniser import Hypothesis
from voice.asr.search.ctc import Frames, Prefix
from voice.asr.search.units import text_units, word_units
from voice.asr.search.written import DIGITS, spoken, written_units

LONGEST_NAME = 30
"""In frames."""
FEWEST_OTHER_UNITS = 7
WORST_MISFIT = 5.0


class Measures:
    """Misfits are divided by the root of a sentence's length, so that long and short ones compare."""

    def __init__(self, frames: Frames, graph: WeightedWordGraph, transcript: str, uncertainty: float) -> None:
        self._empty = frames.empty()
        self._graph = graph
        self._language = graph.language
        self._uncertainty = uncertainty
        self._transcript_fit = self.start(transcript).whole
        self._transcript_language = self._language.of_a_sentence(spoken(transcript))

    def start(self, lead: str) -> Prefix:
        return self._empty.followed_by(written_units(lead))

    def fit(self, lead: str, words: Iterable[str]) -> float:
        """How much better than the transcript these words fit the sound."""
        return self._prefixes(lead, words)[-1].whole - self._transcript_fit

    def misfit_but_for_a_name(self, lead: str, words: Sequence[str]) -> float:
        """With any sound at all in place of one name, which may have been a stranger's."""
        runs = [list(run) for _, run in groupby(words, self._graph.name_words.__contains__)]
        start, misfits = self.start(lead), [WORST_MISFIT]
        for at, run in enumerate(runs):
            before, after = (text_units(" ".join(chain(*part))) for part in (runs[:at], runs[at + 1 :]))
            if run[0] in self._graph.name_words and len(before + after) >= FEWEST_OTHER_UNITS:
                whole = start.followed_by(before).then_anything(LONGEST_NAME).followed_by(after).whole
                misfits.append(max(start.score - whole, 0) / math.sqrt(len(before + after)))
        return min(misfits)

    def of_the_sound(self, lead: str, words: Sequence[str]) -> dict[str, float]:
        """What the head alone makes of a sentence."""
        prefixes, sizes = self._prefixes(lead, words), [len(word_units(word)) for word in words]
        misfits = [before.score - after.score for before, after in pairwise(prefixes)]
        name_misfits = [
            misfit / math.sqrt(size or 1)
            for word, misfit, size in zip(words, misfits, sizes, strict=True)
            if word in self._graph.name_words or word in DIGITS
        ]
        fit, root = self.fit(lead, words), math.sqrt(sum(sizes) + 1)
        return {
            "acoustic": fit,
            "acoustic_gain": min(max(fit, 0) / root, 2),
            "acoustic_shortfall": min(max(-fit, 0) / root, 4),
            "acoustic_misfit": min(max(prefixes[0].score - prefixes[-1].whole, 0) / root, 5),
            "worst_word": min(max(*misfits, prefixes[-1].score - prefixes[-1].whole), 10),
            "worst_name": min(max((0, *name_misfits)), 5),
            "units": sum(sizes) + len(written_units(lead)),
            "length": min(root, 6),
        }

    def hypothesis(self, sentence: tuple[str, Sequence[str]], scores: list[WordScore]) -> Hypothesis:
        lead, words = sentence
        root = math.sqrt(sum(len(word_units(word)) for word in words) + 1)
        plain = [one.first + one.rest for one in scores if not one.is_name]
        names = [one for one in scores if one.is_name]
        grammar = sentence_chance(self._graph, words) or 0.0
        features = self.of_the_sound(lead, words) | {
            "language": (language := self._language.of_a_sentence(words)),
            "language_a_word": max(language / (len(words) + 1), -6),
            "language_gain": min(max((language - self._transcript_language) / 4, -3), 3) * (not lead),
            "fit_but_for_a_name": math.exp(-self.misfit_but_for_a_name(lead, words) / 2),
            "grammar_a_word": max(grammar / (len(words) + 1), -6),
            "decoder": sum(plain),
            "decoder_misfit": min(-sum(plain) / root, 8),
            "decoder_worst_word": min(-min(plain), 14),
            "decoder_names": sum(one.first for one in names),
            "decoder_worst_name": -min((one.first for one in names), default=0),
            "decoder_name_endings": sum(max(one.rest, -8) for one in names),
            "decoder_ending": scores[-1].first,
        }
        score = features["acoustic"] + sum(plain) / 3 + grammar + features["units"]
        return Hypothesis(" ".join(words), score, lead, features)

    def transcript(self, text: str, decoder: float, acoustic: float, score: float) -> Hypothesis:
        words, root = spoken(text), math.sqrt(len(written_units(text)) + 1)
        features = {
            "transcript_doubt": min(-decoder / root, 6),
            "transcript_clarity": math.exp(2 * decoder / root),
            "transcript_misfit": min(-acoustic / root, 10),
            "transcript_language": max(self._language.of_a_sentence(words) / (len(words) + 1), -6),
            "unusual_words": min(sum(map(self._is_unusual, words)), 2),
            "transcript_length": min(root, 6),
            "uncertainty": min(self._uncertainty, 2),
        }
        return Hypothesis(text, score, features=features)

    def _is_unusual(self, word: str) -> bool:
        return not (self._language.is_usual(word) or word in self._graph.name_words or word in DIGITS)

    def _prefixes(self, lead: str, words: Iterable[str]) -> list[Prefix]:
        prefixes = [self.start(lead)]
        for word in words:
            prefixes.append(prefixes[-1].followed_by(word_units(word)))
        return prefixes
