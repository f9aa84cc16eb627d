"""Clips whose meaning is known, recognised once each, for fitting a calibration."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from intents.decide.speech.fitting import Labelled
from intents.grammar.table import Grammar
from intents.meaning import Context, Intent
from talebox.listening.streaming import Streaming
from voice.asr.recogniser import Recogniser
from voice.audio import Samples
from voice.frontend.voice_activity import FRAME, UtteranceDetector


@dataclass(frozen=True)
class Known:
    samples: Samples
    said: str
    grammar: Grammar
    context: Context
    is_right: Callable[[Intent], bool]
    is_meant: bool


def labelled(clips: Iterable[Known], recogniser: Recogniser) -> Iterator[Labelled]:
    """With no endpointing, which would depend on the calibration that there was before."""
    for clip in clips:
        detector = UtteranceDetector()
        for frame in clip.samples[: len(clip.samples) // FRAME * FRAME].reshape(-1, FRAME):
            detector.push(frame)
        if utterance := Streaming(recogniser, detector).utterance(clip.grammar.listening_graph(clip.context)):
            yield Labelled(utterance, clip.said, clip.grammar, clip.context, clip.is_right, clip.is_meant)
