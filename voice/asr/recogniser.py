"""The seam that a speech model passes through: sound streams in, and hypotheses and transcripts come out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from voice.asr.calibration import Calibration
from voice.asr.graph import WeightedWordGraph
from voice.audio import Samples


@dataclass(frozen=True)
class Hypothesis:
    """Something that may have been said."""

    text: str
    score: float
    """A log-probability, give or take a constant that is the same throughout its list."""
    lead: str = ""
    """Other talk that came before it, as the transcript has it."""
    features: Mapping[str, float] = field(default_factory=dict)
    """Whatever this model can measure about it. The model's calibration says what each is worth."""
    is_confirmed: bool = False
    """The model's free pass bears it out. With no calibration, nothing else is acted on."""


@dataclass(frozen=True)
class Recognition:
    hypotheses: tuple[Hypothesis, ...]
    """Sentences of the graph, best first."""
    transcripts: tuple[Hypothesis, ...]
    """What was heard with no grammar, best first. There is always one, though it may be empty."""
    is_unfinished: bool = False
    """The start of a sentence fits as well as anything, so the speaker may only have paused."""

    @property
    def transcript(self) -> str:
        return self.transcripts[0].text


class Stream(Protocol):
    """One utterance."""

    def feed(self, samples: Samples) -> None: ...

    def recognise(self) -> Recognition:
        """All that has been fed. If the voice goes on, more may be fed and it may be asked again."""
        ...


class Recogniser(Protocol):
    folder: Path
    calibration: Calibration | None
    """None until one has been fitted for this very model."""

    def listen(self, graph: WeightedWordGraph) -> Stream:
        """A new stream ends the last."""
        ...

    def can_hear(self, word: str) -> bool:
        """Whether the model can ever produce this word."""
        ...
