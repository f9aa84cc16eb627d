"""`talebox tune`: which recogniser and caution hear this family best. Their voices stay in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from intents.decide.policy import Caution
from models.store import ModelStore
from talebox.equipment import choose_engine, open_recogniser
from talebox.errors import UserError
from talebox.home import models_folder
from talebox.listening.dry_run import Listening
from talebox.listening.pipeline import AudioPipeline
from talebox.settings import EngineChoice, Settings
from talebox.tools.rehearsal import QUIET, Cue, Score, cues_for, score
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Block, Samples

LONGEST_WAIT = 15 * SAMPLE_RATE
MOST_SILENCES = 2


@dataclass(frozen=True)
class Trial:
    engine: EngineChoice
    caution: Caution
    score: Score


def installed_recognisers() -> dict[EngineChoice, Recogniser]:
    recognisers: dict[EngineChoice, Recogniser] = {"moonshine": open_recogniser("moonshine", None)}
    if (larger := choose_engine("auto"))[0] == "moonshine" and larger[1]:
        recognisers["auto"] = open_recogniser(*larger)
    if (vosk := ModelStore(models_folder()).status("vosk")).installed:
        recognisers["vosk"] = open_recogniser("vosk", vosk.path)
    return recognisers


class Tuning:
    def __init__(self, table: Path | None, rules: str | None) -> None:
        self._table, self._rules = table, rules
        self._recognisers = installed_recognisers()
        self._listening = Listening(table, rules, self._recognisers["moonshine"], rehearsing=True)
        self._pipeline = AudioPipeline(self._recognisers["moonshine"])
        self._silences = 0
        self.cues = cues_for(self._listening.loaded)

    def take(self, blocks: Iterator[Block]) -> Samples:
        """The sound up to the end of the next thing that is said."""
        heard: list[Samples] = []
        length = 0
        for block in blocks:
            heard.append(block.samples)
            length += len(block.samples)
            if self._pipeline.feed(block, self._listening.grammar, self._listening.context):
                break
            if length > LONGEST_WAIT:
                self._silences += 1
                break
        if not heard or self._silences > MOST_SILENCES:
            raise UserError(
                "nothing more was heard; check the microphone with `talebox doctor`, and try again"
            )
        return np.concatenate([*heard, QUIET])

    def trials(self, cues: Sequence[Cue], takes: Sequence[Samples]) -> Iterator[Trial]:
        for engine, recogniser in self._recognisers.items():
            for caution in get_args(Caution):
                settings = Settings(caution=caution)
                listening = Listening(
                    self._table, self._rules, recogniser, settings=settings, rehearsing=True
                )
                yield Trial(engine, caution, score(listening, cues, takes))


def setting_for(choice: EngineChoice) -> EngineChoice:
    """As the trials name it. Only `auto` can choose Moonshine's larger model."""
    engine, folder = choose_engine(choice)
    return "auto" if engine == "moonshine" and folder else engine


def best_of(trials: Sequence[Trial], engine_now: EngineChoice, caution_now: Caution) -> Trial:
    """A tie goes to what is in use already."""
    return max(
        trials, key=lambda one: (one.score.merit, one.engine == engine_now, one.caution == caution_now)
    )
