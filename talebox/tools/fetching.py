"""Getting a model at the user's request, and finding out whether it works here."""

import importlib.util
from contextlib import closing
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from disk.writing import write_file
from models.catalogue import MOONSHINE_BASE, RECOMMENDED, Download, Model
from models.store import ModelStore, Status
from talebox.equipment import choose_engine, open_recogniser, open_voice
from talebox.errors import UserError
from talebox.home import models_folder
from talebox.listening.dry_run import Listening
from talebox.listening.keeping_up import SLOW_SECONDS
from talebox.settings import load_settings
from talebox.tools.rehearsal import Score, spoken_by
from talebox.tools.self_check import calibrate, rehearse, varied_cues
from voice.asr.calibration import CALIBRATION_FILE
from voice.asr.engines import Engine
from voice.tts.voices import PiperVoice


def open_store() -> ModelStore:
    return ModelStore(models_folder())


def recommended_and_missing() -> list[Model]:
    statuses = map(open_store().status, RECOMMENDED)
    return [status.model for status in statuses if not status.installed]


def get_recommended() -> None:
    """What is installed is kept, and checked again if it has not passed."""
    for status in map(open_store().status, RECOMMENDED):
        if not status.installed:
            get_model(status.model.name)
        elif status.path and status.model.purpose == "hearing" and not status.checked:
            check_model(status.model.name)
    print("The recommended models are installed.")


def get_model(name: str, source: Path | None = None) -> None:
    """Download a model, or copy it from `source`, and check it."""
    store = open_store()
    model = store.status(name).model
    vet = _try_voice if model.purpose == "speaking" else partial(open_recogniser, _engine(model))
    if source:
        store.install(name, source, vet)
    else:
        columns = (TextColumn(model.title), BarColumn(), DownloadColumn(), TimeRemainingColumn())
        is_hidden = not isinstance(model.source, Download)
        with Progress(*columns, console=Console(stderr=True), disable=is_hidden) as bar:
            task = bar.add_task(model.title, total=None)
            store.get(name, lambda _file, done, total: bar.update(task, completed=done, total=total), vet)
    print(f"Installed the {model.name} model.")
    check_model(name)


def check_model(name: str) -> bool:
    store = open_store()
    status = store.status(name)
    if not status.installed:
        raise UserError(
            f"the {status.model.name} model is not installed; run `talebox models get {status.model.name}`"
        )
    if status.model.purpose == "speaking":
        return _check_voice(status)
    print("Self-check: the box speaks to itself and listens...", flush=True)
    result = self_check(status)
    print(f"{result}, in {result.seconds:.2f} s a sentence.")
    is_too_slow = status.model.name == MOONSHINE_BASE.name and result.seconds > SLOW_SECONDS
    passed = result.passes and not is_too_slow
    if not status.model.built_in:
        store.record_check(name, passed)
    if passed:
        is_default = choose_engine("auto") == (_engine(status.model), status.path)
        print("It passed, and is now the default recogniser." if is_default else "It passed.")
    elif is_too_slow:
        print("This computer is too slow for it, so the built-in model, which answers sooner, stays in use.")
    elif status.model.name == "moonshine":
        print("It did not pass. Run `talebox doctor`.")
    else:
        print("It did not pass, so it is not the default. `talebox tune` tries each on your own voices.")
    return passed


def self_check(status: Status) -> Score:
    """Vosk comes with no calibration, so one is fitted here. It is kept only if it passes."""
    recogniser = open_recogniser(_engine(status.model), status.path)
    with closing(open_voice(load_settings(), print)) as voice:
        if _engine(status.model) == "moonshine":
            return rehearse(recogniser, partial(spoken_by, voice))
        assert status.path
        print("It has no calibration yet, and fitting one takes some minutes.", flush=True)
        listening = Listening(None, None, recogniser)
        fitted = calibrate(listening, varied_cues(listening), partial(spoken_by, voice))
    if fitted.score.passes:
        write_file(status.path / CALIBRATION_FILE, fitted.calibration.as_text())
    else:
        (status.path / CALIBRATION_FILE).unlink(missing_ok=True)
    return fitted.score


def _engine(model: Model) -> Engine:
    return "vosk" if model.name == "vosk" else "moonshine"


def _has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def _try_voice(model: Path) -> None:
    if _has_piper():
        with closing(PiperVoice(model)) as voice:
            voice.render("Hello, heroes.")


def _check_voice(status: Status) -> bool:
    if not _has_piper():
        print("To use it, add Piper (GPL): `script/run models get voice` does, or `uv sync --extra piper`.")
        return False
    assert status.path is not None
    _try_voice(status.path)
    print("It works, and Talebox will speak with it.")
    return True
