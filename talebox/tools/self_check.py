"""The box speaks to itself, to find out whether a recogniser hears well enough here, and soon enough."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import numpy as np
import soxr

from intents.decide.speech.fitting import fit
from intents.decide.speech.transcripts import means_the_same
from intents.decide.text import understand
from talebox.listening.dry_run import Listening
from talebox.listening.labelling import Known, labelled
from talebox.tools.rehearsal import Cue, Score, cues_for, score
from voice.asr.calibration import Calibration
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Samples

COMMANDS = 200
"""Half to fit on, and half to be checked on."""
TALK = (
    "can you pass me the juice",
    "the dog needs to go out",
    "mind the cups on the table",
    "we have school in the morning",
    "that was a good roll",
    "where did my pencil go",
)
ABOUT_A_COMMAND = ("don't say {}", "last time you said {}", "{} would be silly")
SPEEDS = (0.92, 1.15)
NOISE_DB = (-55.0, -28.0)

Speak = Callable[[str], Samples]


@dataclass(frozen=True)
class Fitted:
    calibration: Calibration
    score: Score
    """On sentences that it was not fitted to."""


def rehearse(recogniser: Recogniser, speak: Speak) -> Score:
    listening = Listening(None, None, recogniser)
    cues = cues_for(listening.loaded)
    return score(listening, cues, [speak(cue.text) for cue in cues])


def calibrate(listening: Listening, cues: Sequence[Cue], speak: Speak) -> Fitted:
    """Fits the listening's recogniser from nothing, and leaves it with that calibration."""
    rng = np.random.default_rng(0)
    takes = [_varied(speak(cue.text), rng) for cue in cues]
    grammar, context = listening.grammar, listening.context
    known = [
        Known(
            take,
            cue.text,
            grammar,
            context,
            partial(means_the_same, understand(cue.text, grammar, context).intents),
            cue.is_command,
        )
        for cue, take in zip(cues[::2], takes[::2], strict=True)
    ]
    calibration = listening.recogniser.calibration = fit(list(labelled(known, listening.recogniser)))
    return Fitted(calibration, score(listening, cues[1::2], takes[1::2]))


def varied_cues(listening: Listening) -> list[Cue]:
    """Commands of every kind, and half as much talk."""
    rng = random.Random(0)
    rehearsed = [cue for cue in cues_for(listening.loaded) if cue.is_command]
    drawn = listening.grammar.examples(COMMANDS - 4 * len(rehearsed), 0, listening.context)
    commands = [*rehearsed * 4, *(Cue(text, True) for text in drawn if listening.outcome_of(text) == "done")]
    talk = [Cue(text, False) for text in _talk(commands[::2], rng) if listening.outcome_of(text) == "ignored"]
    return rng.sample(commands + talk, len(commands) + len(talk))


def _talk(commands: Sequence[Cue], rng: random.Random) -> Iterator[str]:
    for command, shape in zip(commands, cycle((*ABOUT_A_COMMAND, "", "")), strict=False):
        yield shape.format(command.text) or rng.choice(TALK)


def _varied(take: Samples, rng: np.random.Generator) -> Samples:
    """One voice is all that there is, so its pitch, its pace and the noise change."""
    take = soxr.resample(take, SAMPLE_RATE * rng.uniform(*SPEEDS), SAMPLE_RATE)
    level = np.abs(take).max() * 10 ** (rng.uniform(*NOISE_DB) / 20)
    return (take + rng.normal(0, level, len(take))).astype(np.float32)
