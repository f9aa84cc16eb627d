"""Checks of what is installed and where things are kept."""

import importlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing

from models.catalogue import MEGABYTE
from talebox.doctor.finding import Finding
from talebox.home import HOME_VARIABLE, saves_folder
from talebox.running import markers
from talebox.running.pins import Pins
from talebox.settings import Settings
from voice.native import missing_runtime

REINSTALL = "Install Talebox again."
LIBRARIES = {
    "onnxruntime": REINSTALL,
    "soundfile": REINSTALL,
    "soxr": REINSTALL,
    "pyttsx3": REINSTALL,
    "vosk": "Run: sudo apt install libatomic1" if sys.platform == "linux" else REINSTALL,
}
"""PortAudio and espeak-ng are tried in their own processes, with the devices and the voice."""
OPTIONAL_LIBRARIES = ("vosk",)
LITTLE_ROOM = 50 * MEGABYTE


def check_libraries() -> Iterator[Finding]:
    loaded = []
    for name, cure in LIBRARIES.items():
        try:
            importlib.import_module(name)
        except (ImportError, OSError) as error:
            text = f"{name} will not load ({error}). {missing_runtime(error) or cure}"
            yield Finding("warning" if name in OPTIONAL_LIBRARIES else "fault", "Libraries", text)
        else:
            loaded.append(name)
    if loaded:
        yield Finding("ok", "Libraries", f"Python {sys.version.split()[0]}, {', '.join(loaded)}.")


def check_saves() -> Finding:
    """The box plays without saving, so none of this is a fault."""
    folder = saves_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
        free = shutil.disk_usage(folder).free
    except OSError as error:
        cure = f"Free some space, make the folder writable, or set {HOME_VARIABLE}."
        return Finding("warning", "Saves", f"Games cannot be saved in {folder}: {error.strerror}. {cure}")
    room = f"{free // MEGABYTE:,} MB free in {folder}."
    if free < LITTLE_ROOM:
        return Finding("warning", "Saves", f"Only {room} Free some space.")
    return Finding("ok", "Saves", room)


def check_listening(settings: Settings) -> Iterator[Finding]:
    if (marker := markers.muted()).is_set:
        cure = f"Hold the button for two seconds. With no button, delete {marker.path} and start it again."
        yield Finding("warning", "Listening", f"The box is muted. {cure}")
    if markers.asleep().is_set:
        yield Finding("warning", "Listening", 'The box was told to stop listening. Say "wake up".')
    if settings.push_to_talk and settings.button_pin is None:
        cure = "A box with no keyboard needs button_pin in the settings, or push_to_talk turned off."
        yield Finding("warning", "Listening", f"It listens only after Enter is pressed. {cure}")


def check_pins(settings: Settings) -> Iterator[Finding]:
    with closing(Pins(settings, None, lambda: "on")) as pins:
        for part, pin in (("button", settings.button_pin), ("light", settings.light_pin)):
            if problem := pins.problems.get(part):
                is_needed = part == "button" and settings.push_to_talk
                deaf = " Until then a box with no keyboard cannot listen, unless push_to_talk is turned off."
                yield Finding("warning", part.title(), problem + deaf * is_needed)
            elif pin:
                yield Finding("ok", part.title(), f"GPIO {pin} opens.")
