"""Confidence from the evidence: two logistic rules. `python -m bench.hearing.fit` prints their table."""

import math
from dataclasses import dataclass

from intents.decide.speech.evidence import Evidence

BASE = "base"

# For each sign, its weight for "the likeliest meaning is right" and for "some command was meant".
WEIGHTS = {
    "base": (1.65, 2.84),
    "decoy": (-1.7, -0.68),
    "advantage": (0.13, 0.0),
    "shortfall": (-0.2, -0.06),
    "misfit": (-0.35, -0.62),
    "loose_end": (-0.81, 0.0),
    "free_doubt": (-0.15, -0.03),
    "margin": (0.23, 0.0),
    "unfinished": (-0.14, -0.09),
    "extra_at_end": (-0.07, -0.03),
    "plainly_other": (-0.26, 0.0),
    "answer": (-0.4, -0.6),
    "nameless_doubt": (-0.13, -0.08),
    "fighters_named": (0.06, 1.06),
    "too_kind": (-7.38, 0.0),
    "name_unheard": (0.0, 0.0),
    "too_few_words": (-1.46, -2.57),
    "faint": (-1.63, -1.23),
    "after_talk": (0.0, -0.7),
    "in_mid_sentence": (-1.15, -1.05),
    "short_after_talk": (-2.71, -2.81),
    "written_agrees": (1.5, 2.65),
    "written_differs": (-0.96, 0.0),
    "question_mark": (-1.25, -1.93),
    "misheard_cue": (0.0, -0.3),
    "second_look": (1.24, 0.74),
    "changed_mind": (-0.56, 0.0),
    "witness_agrees": (0.29, 0.11),
    "witness_advantage": (0.02, 0.02),
    "witness_misfit": (-0.3, -0.33),
    "witness_likeness": (0.02, 0.09),
    "witness_doubt": (-0.08, 0.0),
    "witness_written": (1.37, 0.72),
    "witness_plainly_other": (-0.61, 0.0),
    "witness_cue": (0.0, -0.91),
}


@dataclass(frozen=True)
class Confidence:
    """Two probabilities."""

    right: float
    meant: float


def confidence(evidence: Evidence) -> Confidence:
    signs = ((BASE, 1.0), *evidence.signs)
    right, meant = (sum(WEIGHTS[name][rule] * sign for name, sign in signs) for rule in (0, 1))
    return Confidence(1 / (1 + math.exp(-right)), 1 / (1 + math.exp(-meant)))
