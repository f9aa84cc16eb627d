"""Fits a recogniser's calibration to utterances whose meaning is known. The same ones give the same fit."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from intents.decide.speech.candidates import candidates
from intents.decide.speech.evidence import gather
from intents.decide.speech.transcripts import WORTH_ACTING_ON, means_the_same
from intents.decide.speech.utterance import Utterance
from intents.decide.text import interpret_text
from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from voice.asr.calibration import Calibration

SHRINKAGE = 6.0
TALK_WEIGHT = 2.0
"""A table hears far more talk than commands, and acting on it is the worst mistake."""
MISTAKE_WEIGHT = 4.0
"""A command heard wrongly counts for this many heard rightly."""
NEWTON_STEPS = 12
FOR = re.compile(
    "acoustic(_gain)?|decoder(_names|_name_endings|_ending)?|grammar(_a_word)?|margin|literal"
    "|as_transcribed|transcript_agrees|transcript_clarity|(transcript_)?language(_a_word)?|read_surely"
    "|agreement|reading_odds|(odds_)?for_the_box|clear_odds|move_written|target_read|fit_but_for_a_name"
)
EITHER_WAY = re.compile(
    "bias|noisy|answer|stranger|units|fighters_named|(transcript_)?length|transcript_doubt|idea|no_sentence|vetoed"
)
"""Every other feature may only count against, whatever a few odd utterances suggest."""


@dataclass(frozen=True)
class Labelled:
    utterance: Utterance
    said: str
    grammar: Grammar
    context: Context
    is_right: Callable[[Intent], bool]
    is_meant: bool
    """The speaker wanted something of the box."""


@dataclass(frozen=True)
class _Choice:
    """Alternatives, of which those that are right should have all the probability."""

    features: Sequence[Mapping[str, float]]
    right: Sequence[bool]
    priors: Sequence[float]
    weight: float = 1.0


def fit(labelled: Sequence[Labelled]) -> Calibration:
    ranking = _fitted(list(_rankings(labelled)))
    right, meant, transcript = [], [], []
    for one in labelled:
        evidence = gather(one.utterance, one.grammar, one.context, ranking)
        if evidence.candidates and not evidence.veto:
            is_right = one.is_right(evidence.candidates[0].intent)
            weight = 1.0 if is_right else MISTAKE_WEIGHT if one.is_meant else TALK_WEIGHT
            right.append(_yes_or_no(evidence.of_the_best, is_right, weight))
        meant.append(_yes_or_no(evidence.of_the_whole, one.is_meant, 1.0 if one.is_meant else TALK_WEIGHT))
        for reading in evidence.transcript.readings[:1]:
            # Where the grammar has the same meaning, the transcript is not needed.
            if reading.confidence > WORTH_ACTING_ON and all(
                best.intent != reading.intent for best in evidence.candidates[:1]
            ):
                transcript.append(_yes_or_no(evidence.of_the_transcript, _is_faithful(reading.intent, one)))
    return Calibration(ranking, _fitted(right), _fitted(meant), _fitted(transcript))


def _is_faithful(intent: Intent, one: Labelled) -> bool:
    """A misreading of the true words is not the transcript's fault, and is in the reading's confidence."""
    typed = interpret_text(one.said, one.grammar, one.context, spoken=True).readings
    likely = [reading.intent for reading in typed if reading.confidence > WORTH_ACTING_ON / 2]
    return one.is_right(intent) or means_the_same(likely, intent)


def _rankings(labelled: Sequence[Labelled]) -> Iterator[_Choice]:
    for one in labelled:
        found = list(candidates(one.utterance, one.grammar, one.context))
        right = [one.is_right(candidate.intent) for candidate in found]
        if any(right) and not all(right):
            yield _Choice([each.features for each in found], right, [each.prior for each in found])


def _yes_or_no(features: Mapping[str, float], is_yes: bool, weight: float = 1.0) -> _Choice:
    return _Choice([features, {}], [is_yes, not is_yes], [0.0, 0.0], weight)


def _fitted(choices: Sequence[_Choice]) -> dict[str, float]:
    """A feature whose weight points the wrong way is left out, the worst first."""
    names = sorted({name for choice in choices for features in choice.features for name in features})
    while True:
        weights = _regression(choices, names)
        wrong_by = {
            name: -weight if FOR.fullmatch(name) else weight
            for name, weight in weights.items()
            if not EITHER_WAY.fullmatch(name)
        }
        worst = max(wrong_by, key=wrong_by.__getitem__, default=None)
        if worst is None or wrong_by[worst] <= 0:
            return weights
        names.remove(worst)


def _regression(choices: Sequence[_Choice], names: Sequence[str]) -> dict[str, float]:
    """Softmax regression by Newton's method. Each weight is shrunk in proportion to its feature's spread."""
    if not names:
        return {}
    shape = len(choices), max(len(choice.features) for choice in choices)
    values, priors, right = np.zeros((*shape, len(names))), np.full(shape, -np.inf), np.zeros(shape)
    for at, choice in enumerate(choices):
        count = len(choice.features)
        values[at, :count] = [[features.get(name, 0.0) for name in names] for features in choice.features]
        priors[at, :count], right[at, :count] = choice.priors, choice.right
    counts = np.array([choice.weight for choice in choices])[:, None]
    penalty = SHRINKAGE * np.maximum((values[:, 0] - values[:, 1]).var(axis=0), 0.1)
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        scores = values @ weights + priors
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        wanted = (chances + 1e-12) * right
        slope = np.einsum(
            "ck,ckf->f", counts * (chances - wanted / wanted.sum(axis=1, keepdims=True)), values
        )
        centred = (values - np.einsum("ck,ckf->cf", chances, values)[:, None]).reshape(-1, len(names))
        curvature = centred.T @ (centred * (counts * chances).reshape(-1, 1)) + np.diag(penalty)
        weights -= np.linalg.solve(curvature, slope + penalty * weights)
    return {name: round(float(weight), 3) + 0.0 for name, weight in zip(names, weights, strict=True)}
