"""The models installed under one folder. A failed or interrupted change leaves the old model in use."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from disk.writing import sync_folder, write_file
from models import unpack
from models.catalogue import CATALOGUE, Layout, Model
from models.download import Progress, fetch
from models.errors import ModelError

Vet = Callable[[Path], object]
"""Tries a new model before it replaces the old one, and raises to refuse it."""

_PASSED = ".passed-self-check"


@dataclass(frozen=True)
class Status:
    model: Model
    path: Path | None
    """What its library loads: a folder, or Piper's .onnx file. None if built in or not installed."""
    checked: bool
    """This very copy has passed its self-check."""

    @property
    def installed(self) -> bool:
        return self.model.built_in or self.path is not None


class ModelStore:
    def __init__(self, folder: Path, catalogue: Sequence[Model] = CATALOGUE) -> None:
        self._folder = folder
        self._catalogue = {model.name: model for model in catalogue}

    def list(self) -> tuple[Status, ...]:
        return tuple(self.status(name) for name in self._catalogue)

    def status(self, name: str) -> Status:
        model = self._model(name)
        home = self._home(model)
        with self._plain_errors():
            path = model.layout.locate(home) if model.layout else None
            return Status(model, path, path is not None and (home / _PASSED).exists())

    def get(self, name: str, progress: Progress | None = None, vet: Vet | None = None) -> Status:
        """Downloads and installs a model, in place of any copy that is there."""
        model, layout = self._installable(name)
        with self._changing(model) as scratch:
            assert model.source
            self._replace(model, _stage(fetch(model.source, scratch, progress), layout, scratch, vet))
        return self.status(name)

    def install(self, name: str, source: Path, vet: Vet | None = None) -> Status:
        """Installs a copy of the user's own zip, folder or Piper .onnx file, which is left as it is."""
        model, layout = self._installable(name)
        with self._changing(model) as scratch:
            if not (source.is_file() or source.is_dir()):
                raise ModelError(f"There is no file or folder at {source}. Check its spelling.")
            self._replace(model, _stage(source, layout, scratch, vet))
        return self.status(name)

    def remove(self, name: str) -> None:
        model, _ = self._installable(name)
        with self._changing(model) as scratch:
            if not self._home(model).exists():
                raise ModelError(f"The {model.name} model is not installed, so there is nothing to remove.")
            self._home(model).rename(scratch / "removed")

    def record_check(self, name: str, passed: bool) -> None:
        """Notes how the installed copy did in its self-check. A new copy starts unchecked."""
        model, _ = self._installable(name)
        with self._changing(model):
            if not self.status(name).installed:
                raise ModelError(
                    f"The {model.name} model is not installed. Run: talebox models get {model.name}"
                )
            if passed:
                write_file(self._home(model) / _PASSED, "")
            else:
                (self._home(model) / _PASSED).unlink(missing_ok=True)
                sync_folder(self._home(model))

    def _model(self, name: str) -> Model:
        if name.casefold() not in self._catalogue:
            raise ModelError(f'There is no model called "{name}". Choose from: {", ".join(self._catalogue)}.')
        return self._catalogue[name.casefold()]

    def _installable(self, name: str) -> tuple[Model, Layout]:
        model = self._model(name)
        if model.layout is None:
            raise ModelError(f"The {model.name} model is built in, so it is never fetched or removed.")
        return model, model.layout

    def _previous(self, model: Model) -> Path:
        return self._folder / f".{model.name}.previous"

    def _home(self, model: Model) -> Path:
        """A swap takes two renames. Between them, or after a power cut there, the old copy is the model."""
        home, previous = self._folder / model.name, self._previous(model)
        with self._plain_errors():
            return previous if previous.exists() and not home.exists() else home

    def _replace(self, model: Model, staged: Path) -> None:
        (staged / _PASSED).unlink(missing_ok=True)
        _sync_all(staged)
        home = self._folder / model.name
        if home.exists():
            home.rename(self._previous(model))
        staged.rename(home)
        sync_folder(self._folder)

    @contextmanager
    def _changing(self, model: Model) -> Iterator[Path]:
        """Holds the model's lock, and lends a scratch folder on the same disk."""
        from filelock import FileLock, Timeout

        scratch = self._folder / f".{model.name}.scratch"
        with self._plain_errors():
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                lock = FileLock(self._folder / f".{model.name}.lock").acquire(blocking=False)
            except Timeout as error:
                raise ModelError(
                    f"Another Talebox is changing the {model.name} model. Wait for it."
                ) from error
            with lock:
                self._tidy(model, scratch)
                scratch.mkdir()
                try:
                    yield scratch
                finally:
                    self._tidy(model, scratch)

    def _tidy(self, model: Model, scratch: Path) -> None:
        previous = self._previous(model)
        if self._home(model) == previous:
            previous.rename(self._folder / model.name)
        shutil.rmtree(scratch, ignore_errors=True)
        if previous.exists():
            # Moved first, so that a half-deleted copy can never be taken for the model.
            scratch.mkdir()
            previous.rename(scratch / "previous")
            shutil.rmtree(scratch)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = error.filename or self._folder
            raise ModelError(
                f"{place}: {error.strerror or error}. Check its permissions and the free space."
            ) from error


def _stage(source: Path, layout: Layout, scratch: Path, vet: Vet | None) -> Path:
    """Makes a private copy of the model under `scratch`, and returns its folder."""
    copy = scratch / "copy"
    copy.mkdir()
    if source.is_dir():
        root = unpack.find_model(source, layout, source.resolve())
        unpack.copy_files(root.rglob("*"), root, copy)
    elif source.suffix == ".onnx":
        unpack.copy_files((source, source.with_suffix(".onnx.json")), source.parent, copy)
    else:
        unpack.unzip(source, copy)
    staged = unpack.find_model(copy, layout, source)
    if vet:
        vet(layout.locate(staged) or staged)
    return staged


def _sync_all(folder: Path) -> None:
    """Or a power cut soon after the swap could leave the new model's files empty."""
    for path in (*folder.rglob("*"), folder):
        if path.is_dir():
            sync_folder(path)
        else:
            with path.open("r+b") as file:
                os.fsync(file.fileno())
