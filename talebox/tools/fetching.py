"""Getting a model at the user's request, and finding out whether it works here."""

import importlib.util
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from models.store import ModelStore, Status
from talebox.equipment import open_recogniser, open_voice
from talebox.errors import UserError
from talebox.home import models_folder
from talebox.listening.dry_run import Listening
from talebox.settings import load_settings
from talebox.tools.rehearsal import Score, cues_for, score, spoken_by
from voice.tts.voices import PiperVoice


def open_store() -> ModelStore:
    return ModelStore(models_folder())


def get_model(name: str, source: Path | None = None) -> None:
    """Download a model, or copy it from `source`, and check it."""
    store = open_store()
    model = store.status(name).model
    vet = _try_voice if model.purpose == "speaking" else lambda path: open_recogniser("vosk", path)
    if source:
        store.install(name, source, vet)
    else:
        columns = (
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
        )
        with Progress(*columns, console=Console(stderr=True)) as bar:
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
    print(f"{result}.")
    if status.model.built_in:
        print("It passed." if result.passes else "It did not pass. Run `talebox doctor`.")
        return result.passes
    store.record_check(name, result.passes)
    if result.passes:
        print("It passed, and is now the default recogniser.")
    else:
        print(
            "It did not pass, so Moonshine stays the default. `talebox tune` tries both on your own voices."
        )
    return result.passes


def self_check(status: Status) -> Score:
    recogniser = open_recogniser("moonshine" if status.model.built_in else "vosk", status.path)
    listening = Listening(None, None, recogniser)
    cues = cues_for(listening.loaded)
    with closing(open_voice(load_settings(), print)) as voice:
        return score(listening, cues, [spoken_by(voice, cue.text) for cue in cues])


def _has_piper() -> bool:
    return importlib.util.find_spec("piper") is not None


def _try_voice(model: Path) -> None:
    if _has_piper():
        PiperVoice(model).render("Hello, heroes.")


def _check_voice(status: Status) -> bool:
    if not _has_piper():
        print("To use it, add Piper (GPL): `script/run models get voice` does, or `uv sync --extra piper`.")
        return False
    assert status.path is not None
    _try_voice(status.path)
    print("It works, and Talebox will speak with it.")
    return True
