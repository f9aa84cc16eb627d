"""Fits a recogniser's calibration to utterances whose meaning is known. The same ones give the same fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from intents.decide.speech.candidates import candidates
from intents.decide.speech.evidence import gather
from intents.decide.speech.regression import Choice, regression
from intents.decide.speech.transcripts import means_the_same
from intents.decide.speech.utterance import Utterance
from intents.decide.text import interpret_text
from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from voice.asr.calibration import Calibration, Weights

TALK_WEIGHT = 2.0
"""A table hears far more talk than commands, except just after the box has invited somebody to speak."""
LIKELY_READING = 0.25
FOR = re.compile(
    "acoustic(_gain)?|decoder(_names|_name_endings|_ending)?|grammar(_a_word)?|margin|literal"
    "|as_transcribed|transcript_agrees|transcript_clarity|(transcript_)?language(_a_word)?|read_surely"
    "|agreement|reading_odds|(odds_)?for_the_box|clear_odds|move_written|target_read|fit_but_for_a_name"
    "|grammar_agrees|language_gain|sentence_(fits|reads)|invited"
)
EITHER_WAY = re.compile(
    "bias|noisy|answer|stranger|units|fighters_named|(transcript_)?length|transcript_doubt|idea"
    "|no_sentence|vetoed|share|unusual_words"
)
"""Every other feature may only count against, whatever a few odd utterances suggest."""
_HYPOTHESIS, _MEANT, _TRANSCRIPT = "hypothesis:", "meant:", "transcript:"


@dataclass(frozen=True)
class Labelled:
    utterance: Utterance
    said: str
    grammar: Grammar
    context: Context
    is_right: Callable[[Intent], bool]
    is_meant: bool
    """The speaker wanted something of the box."""


def fit(labelled: Sequence[Labelled]) -> Calibration:
    ranking = _fitted(list(_rankings(labelled)))
    weights = _fitted([_outcomes(one, ranking) for one in labelled])
    hypothesis, meant, transcript = (
        {name.removeprefix(part): weight for name, weight in weights.items() if name.startswith(part)}
        for part in (_HYPOTHESIS, _MEANT, _TRANSCRIPT)
    )
    return Calibration(ranking, hypothesis, meant, transcript)


def _outcomes(one: Labelled, ranking: Weights) -> Choice:
    """Talk, a command that was not made out, and each meaning."""
    evidence = gather(one.utterance, one.grammar, one.context, ranking)
    meant = _within(_MEANT, evidence.of_the_whole)
    right = [_is_faithful(case.reading.intent, one) for case in evidence.cases]
    return Choice(
        [
            {},
            meant,
            *(
                meant | _within(_HYPOTHESIS if case.is_the_grammars else _TRANSCRIPT, case.features)
                for case in evidence.cases
            ),
        ],
        [not one.is_meant, one.is_meant and not any(right), *right],
        [0.0, 0.0, *(case.prior for case in evidence.cases)],
        1.0 if one.is_meant or one.context.just_invited else TALK_WEIGHT,
    )


def _within(part: str, features: Weights) -> dict[str, float]:
    return {part + name: value for name, value in features.items()}


def _is_faithful(intent: Intent, one: Labelled) -> bool:
    """A misreading of the true words is not the recogniser's fault, and is in the reading's confidence."""
    typed = interpret_text(one.said, one.grammar, one.context, spoken=True).readings
    likely = [reading.intent for reading in typed if reading.confidence > LIKELY_READING]
    return one.is_meant and (one.is_right(intent) or means_the_same(likely, intent))


def _rankings(labelled: Sequence[Labelled]) -> Iterator[Choice]:
    for one in labelled:
        found = list(candidates(one.utterance, one.grammar, one.context))
        right = [one.is_right(candidate.intent) for candidate in found]
        if any(right) and not all(right):
            yield Choice([each.features for each in found], right, [each.prior for each in found])


def _fitted(choices: Sequence[Choice]) -> dict[str, float]:
    """A feature whose weight points the wrong way is left out, the worst first."""
    names = sorted({name for choice in choices for features in choice.features for name in features})
    while True:
        weights = regression(choices, names)
        wrong_by = {
            name: -weight if FOR.fullmatch(name.rpartition(":")[2]) else weight
            for name, weight in weights.items()
            if not EITHER_WAY.fullmatch(name.rpartition(":")[2])
        }
        worst = max(wrong_by, key=wrong_by.__getitem__, default=None)
        if worst is None or wrong_by[worst] <= 0:
            return weights
        names.remove(worst)
