"""A dozen commands and a few remarks, for finding out how well a recogniser hears."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from talebox.listening.dry_run import Listening
from talebox.narration.wording import spoken_name
from talebox.tables import LoadedTable
from voice.audio import SAMPLE_RATE, Samples
from voice.io.files import to_blocks
from voice.tts.voices import Voice

ATTACKS = (
    "{} attacks {}",
    "{} hits {}",
    "{} strikes {}",
    "{} attacks {}",
    "{} swings at {}",
    "{} attacks {}",
)
COMMANDS = (
    "how is {hero}",
    "heal {hero} by two",
    "whose turn is it",
    "who is left",
    "roll a die",
    "say that again",
)
REMARKS = (
    "what is for dinner",
    "don't attack {foe}",
    "I think it is nearly bedtime",
    "{foe} got me last time",
)
PASS_MARK = 0.75
QUIET = np.zeros(SAMPLE_RATE, np.float32)


@dataclass(frozen=True)
class Cue:
    text: str
    is_command: bool


@dataclass(frozen=True)
class Score:
    commands: int
    right: int
    wrong: int
    remarks: int
    remarks_obeyed: int
    seconds: float = 0.0
    """To work out a sentence: the lower quartile, so that another program's burst of work is not counted."""

    @property
    def passes(self) -> bool:
        return self.right >= PASS_MARK * self.commands and not self.wrong and not self.remarks_obeyed

    @property
    def merit(self) -> tuple[int, int]:
        """A wrong action is worse than any number of questions."""
        return -self.wrong - self.remarks_obeyed, self.right

    def __str__(self) -> str:
        ignored = self.remarks - self.remarks_obeyed
        commands = f"{self.right} of {self.commands} commands right, {self.wrong} wrong"
        return f"{commands}; {ignored} of {self.remarks} remarks ignored"


def cues_for(loaded: LoadedTable) -> list[Cue]:
    state = loaded.first_state(seed=0)
    heroes = [spoken_name(hero) for hero in state.side("heroes")]
    groups = (f"the {one.group}" if one.takes_the else one.group for one in state.side("monsters"))
    foes = list(dict.fromkeys(groups)) or heroes[::-1]
    # One list runs a place ahead each time round, so that the pairs vary when both are as long.
    pairs = zip(cycle(heroes), cycle(foes + foes[:1]), strict=False)
    attacks = [shape.format(*pair) for shape, pair in zip(ATTACKS, islice(pairs, len(ATTACKS)), strict=True)]
    names = {"hero": heroes[0], "foe": foes[0]}
    commands = attacks + [shape.format(**names) for shape in COMMANDS]
    return [Cue(text, True) for text in commands] + [Cue(shape.format(**names), False) for shape in REMARKS]


def spoken_by(voice: Voice, text: str) -> Samples:
    """As a microphone would deliver it, with quiet on both sides."""
    import soxr

    return np.concatenate([QUIET, soxr.resample(voice.render(text), voice.sample_rate, SAMPLE_RATE), QUIET])


def score(listening: Listening, cues: Sequence[Cue], takes: Sequence[Samples]) -> Score:
    right = wrong = obeyed = 0
    seconds = []
    for cue, take in zip(cues, takes, strict=True):
        started = time.monotonic()
        acted = [report.command for report in listening.hear(to_blocks(take)) if report.outcome == "done"]
        seconds.append(time.monotonic() - started)
        if not cue.is_command:
            obeyed += bool(acted)
        elif acted == [listening.meaning_of(cue.text)]:
            right += 1
        elif acted:
            wrong += 1
    commands = sum(cue.is_command for cue in cues)
    return Score(commands, right, wrong, len(cues) - commands, obeyed, sorted(seconds)[len(seconds) // 4])
