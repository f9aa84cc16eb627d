"""What every recogniser does: a pass held to the grammar proposes, and a free pass checks."""

from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from voice.asr.graph import WeightedWordGraph
from voice.audio import Samples


@dataclass(frozen=True)
class Hypothesis:
    """One sentence of the graph. `score` is a log-probability: higher is likelier."""

    text: str
    score: float
    lead: str = ""
    """Other talk that came before the sentence, as the free pass heard it."""
    fit: float = 0.0
    """How far the model's own log-probability is above the free text's, with no help from the grammar."""
    ending: float = 0.0
    """The model's log-probability that the speech ends where this sentence does."""


@dataclass(frozen=True)
class Hearing:
    """The best sentences of the graph, best first, beside what was heard with no grammar at all."""

    hypotheses: tuple[Hypothesis, ...]
    free: Hypothesis
    unfinished: Hypothesis | None = None
    """The best start of a sentence, if the speaker may have paused part of the way through one."""
    other: "Hearing | None" = None
    """What a witness, in a second look, made of the same sound. Its scores do not compare with these."""

    def joined(self, more: "Hearing") -> "Hearing":
        """With the sentences of another search by the same model. Each keeps the better of its scores."""
        ranked = sorted(self.hypotheses + more.hypotheses, key=lambda one: -one.score)
        best = {(one.lead, one.text): one for one in reversed(ranked)}
        return replace(self, hypotheses=tuple(sorted(best.values(), key=lambda one: -one.score)))


class Recogniser(Protocol):
    def recognise(self, samples: Samples, graph: WeightedWordGraph) -> Hearing: ...

    def can_hear(self, word: str) -> bool:
        """Whether the model can ever produce this word."""
        ...


@runtime_checkable
class Reconsidering(Protocol):
    """A recogniser that can do better if it is given longer."""

    def reconsider(self, samples: Samples, graph: WeightedWordGraph, first: Hearing) -> Hearing:
        """`first` is what it heard in these samples before."""
        ...


@runtime_checkable
class Preparing(Protocol):
    """A recogniser for which a new graph means work."""

    def prepare(self, graph: WeightedWordGraph) -> None:
        """Do ahead of time what a new graph needs. It costs next to nothing the second time."""
        ...
