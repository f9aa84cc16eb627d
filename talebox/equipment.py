"""Choosing and loading the recogniser and the voice."""

import importlib.util
from collections.abc import Callable
from pathlib import Path

from models.store import ModelStore
from talebox.errors import UserError
from talebox.home import models_folder
from talebox.settings import EngineChoice, Settings
from voice.asr.engines import Engine, load_recogniser
from voice.asr.recogniser import Recogniser
from voice.audio import AudioError
from voice.tts.voices import Voice, load_voice


def choose_engine(choice: EngineChoice, model: Path | None = None) -> tuple[Engine, Path | None]:
    """With a folder and no engine, what is in the folder decides."""
    if model is not None:
        if not model.is_dir():
            raise UserError(f"--model {model}: there is no such folder; give the folder that holds the model")
        return ("moonshine" if any(model.glob("*.ort")) else "vosk") if choice == "auto" else choice, model
    vosk = ModelStore(models_folder()).status("vosk")
    if choice == "vosk" and not vosk.installed:
        raise UserError("Vosk has no model; run `talebox models get vosk`, or name a folder with --model")
    if choice == "vosk" or (choice == "auto" and vosk.installed and vosk.checked):
        return "vosk", vosk.path
    return "moonshine", None


def open_recogniser(engine: Engine, model: Path | None) -> Recogniser:
    try:
        return load_recogniser(engine, model)
    except AudioError as error:
        raise UserError(str(error)) from error


def piper_model(settings: Settings) -> Path | None:
    """The natural voice, if it has been fetched and its optional library is there."""
    if settings.voice == "system" or importlib.util.find_spec("piper") is None:
        return None
    return ModelStore(models_folder()).status("voice").path


def open_voice(settings: Settings, on_trouble: Callable[[str], None]) -> Voice:
    return load_voice(piper_model(settings), on_trouble)
