"""The recognisers by name. Each one's native library is loaded only when it is asked for."""

from pathlib import Path
from typing import Literal

from voice.asr.recogniser import Recogniser
from voice.audio import AudioError

Engine = Literal["moonshine", "vosk"]


def load_recogniser(engine: Engine, model: Path | None = None) -> Recogniser:
    """Load a model folder. Only Moonshine has a model built in."""
    if engine == "moonshine":
        from voice.asr.moonshine.recogniser import MoonshineRecogniser

        return MoonshineRecogniser(model)
    if model is None:
        raise AudioError("Vosk has no model. Run `talebox models get vosk`, or name a folder with --model.")
    from voice.asr.vosk.recogniser import VoskRecogniser

    return VoskRecogniser(model)
