"""The recognisers by name. Each one's native library is loaded only when it is asked for."""

from pathlib import Path
from typing import Literal

from voice.asr.calibration import CALIBRATION_FILE
from voice.asr.recogniser import Recogniser
from voice.audio import AudioError

Engine = Literal["moonshine", "vosk"]


def load_recogniser(engine: Engine, model: Path | None = None) -> Recogniser:
    """Load a model folder. Only Moonshine has a model built in."""
    if engine == "moonshine":
        from voice.asr.moonshine.network import built_in_model
        from voice.asr.moonshine.recogniser import MoonshineRecogniser

        if folder := model or built_in_model():
            return MoonshineRecogniser(folder)
        raise AudioError("This computer has no built-in speech model. Run `talebox models get moonshine`.")
    if model is None:
        raise AudioError("Vosk has no model. Run `talebox models get vosk`, or name a folder with --model.")
    from voice.asr.vosk.recogniser import VoskRecogniser

    return VoskRecogniser(model)


def engine_of(folder: Path) -> Engine:
    return "moonshine" if any(folder.glob("*.ort")) or any(folder.glob("onnx/*.onnx")) else "vosk"


def is_calibrated(engine: Engine, folder: Path) -> bool:
    """Moonshine's calibrations come with Talebox."""
    return engine == "moonshine" or (folder / CALIBRATION_FILE).is_file()
