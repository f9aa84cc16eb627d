"""Choosing and loading the recogniser and the voice."""

import importlib.util
from collections.abc import Callable
from pathlib import Path

from models.catalogue import MOONSHINE_BASE
from models.store import ModelStore
from talebox.errors import UserError
from talebox.home import models_folder
from talebox.settings import EngineChoice, Settings
from voice.asr.engines import Engine, engine_of, is_calibrated, load_recogniser
from voice.asr.recogniser import Recogniser
from voice.audio import AudioError
from voice.tts.voices import Voice, load_voice

BEST_FIRST: tuple[tuple[str, Engine], ...] = ((MOONSHINE_BASE.name, "moonshine"), ("vosk", "vosk"))


def choose_engine(choice: EngineChoice, model: Path | None = None) -> tuple[Engine, Path | None]:
    """With a folder and no engine, what is in the folder decides. No folder means Moonshine tiny."""
    if model is not None:
        if not model.is_dir():
            raise UserError(f"--model {model}: there is no such folder; give the folder that holds the model")
        return engine_of(model) if choice == "auto" else choice, model
    store = ModelStore(models_folder())
    if choice == "vosk":
        if not (vosk := store.status("vosk")).installed:
            raise UserError("Vosk has no model; run `talebox models get vosk`, or name a folder with --model")
        return "vosk", vosk.path
    for name, engine in BEST_FIRST if choice == "auto" else ():
        status = store.status(name)
        if status.path and status.checked and is_calibrated(engine, status.path):
            return engine, status.path
    return "moonshine", None


def open_recogniser(engine: Engine, model: Path | None) -> Recogniser:
    if engine == "moonshine" and model is None:
        model = ModelStore(models_folder()).status("moonshine").path
    try:
        return load_recogniser(engine, model)
    except AudioError as error:
        raise UserError(str(error)) from error


def recogniser_for(choice: EngineChoice, model: Path | None, on_trouble: Callable[[str], None]) -> Recogniser:
    """The built-in model stands in for a damaged one, unless that one was asked for by name."""
    engine, folder = choose_engine(choice, model)
    try:
        return open_recogniser(engine, folder)
    except UserError as error:
        if choice != "auto" or model or not folder:
            raise
        on_trouble(f"{error} Using the built-in model instead.")
        return open_recogniser("moonshine", None)


def lighter_recogniser(than: Recogniser) -> Recogniser | None:
    """The built-in model, in place of the larger one that `auto` chose."""
    store = ModelStore(models_folder())
    is_larger = than.folder == store.status(MOONSHINE_BASE.name).path
    return open_recogniser("moonshine", None) if is_larger and store.status("moonshine").installed else None


def piper_model(settings: Settings) -> Path | None:
    """The natural voice, if it has been fetched and its optional library is there."""
    if settings.voice == "system" or importlib.util.find_spec("piper") is None:
        return None
    return ModelStore(models_folder()).status("voice").path


def open_voice(settings: Settings, on_trouble: Callable[[str], None]) -> Voice:
    return load_voice(piper_model(settings), on_trouble)
