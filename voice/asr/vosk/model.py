"""Opening a Vosk model, with one clear line for each way in which that fails."""

import ctypes
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voice.audio import SAMPLE_RATE, AudioError

ALTERNATIVES = 10
GRAMMAR_FILE = "HCLr.fst"
_CURE = "Run `talebox models get vosk`."


class VoskModel:
    def __init__(self, folder: Path) -> None:
        try:
            import vosk
        except OSError as error:
            raise AudioError(f"Vosk cannot start ({error}). Use --engine moonshine.") from error
        if not _holds(folder, "am", "final.mdl"):
            raise AudioError(f"{folder}: not a Vosk model. {_CURE}")
        if not _holds(folder, "graph", GRAMMAR_FILE):
            raise AudioError(
                f"{folder}: this Vosk model cannot take a grammar, as it has no {GRAMMAR_FILE}. "
                'Choose one with "small" or "lgraph" in its name.'
            )
        vosk.SetLogLevel(-2)
        self._vosk, self._folder = vosk, folder
        path = _as_vosk_can_open(folder)
        try:
            self._model = vosk.Model(path)
        except Exception as error:  # Vosk raises a bare Exception.
            raise self._damaged() from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def new_pass(self, phrases: Sequence[str] = ()) -> Any:
        """Free if there are no phrases. Its grammar is never changed, since that can kill the process."""
        grammar = [json.dumps(phrases, ensure_ascii=False)] if phrases else []  # It does not decode escapes.
        try:
            recogniser = self._vosk.KaldiRecognizer(self._model, SAMPLE_RATE, *grammar)
        except Exception as error:
            raise self._damaged() from error
        recogniser.SetMaxAlternatives(ALTERNATIVES)
        return recogniser

    def _damaged(self) -> AudioError:
        return AudioError(f"{self._folder}: the Vosk model is damaged. {_CURE}")


def _holds(folder: Path, subfolder: str, name: str) -> bool:
    """Older models keep all their files in one folder."""
    return (folder / subfolder / name).is_file() or (folder / name).is_file()


def _as_vosk_can_open(folder: Path) -> str:
    """On Windows it reads a path in the old code page, so a user called Zoë needs the folder's short name."""
    path = str(folder.absolute())
    if sys.platform == "win32" and not path.isascii():
        short = ctypes.create_unicode_buffer(32_768)
        ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short))
        path = short.value
        if not path or not path.isascii():
            raise AudioError(
                f"{folder}: on Windows, Vosk cannot open a path with such letters. "
                r"Set TALEBOX_MODELS to a folder like C:\talebox, and get the model again."
            )
    return path
