"""Runs one microphone or speaker through sounddevice: `device ROLE NAME`, or `device list`."""

import itertools
import os
import queue
import sys
import time
from typing import Any

from voice.workers import withheld
from voice.workers.clock import TICKS_A_SECOND
from voice.workers.messages import Devices, Failed, Opened, Role
from voice.workers.parent import Parent
from voice.workers.streams import Capture, Playback

NO_PORTAUDIO = "The PortAudio sound library is missing. Install it with: sudo apt install libportaudio2"
COMMON_RATES = (48_000, 44_100, 16_000)
LATENCY = {"microphone": 0.18, "speaker": 0.08}
DIRECTION = {"microphone": "input", "speaker": "output"}
SECONDS_BETWEEN_LOOKS = 1.0
SECONDS_TO_FLOW = 3.0
WAITS_TO_FLOW = 3


class UnavailableError(Exception):
    pass


class WithheldError(UnavailableError):
    pass


def choose(names: list[str], wanted: str, role: Role) -> int:
    """The place of the exact name, or else of the first name that contains it, in any letter case."""
    part = wanted.strip().casefold()
    matches = [place for place, name in enumerate(names) if part in name.casefold()]
    if not matches:
        there = "Choose one of: " + ", ".join(names) if names else "There is none at all; plug one in"
        raise UnavailableError(f"No {role} is called {wanted!r}. {there}.")
    return next((place for place in matches if names[place].casefold() == part), matches[0])


class PortAudio:
    def __init__(self) -> None:
        import sounddevice

        self._library = sounddevice

    def names(self, role: Role) -> list[str]:
        return [device["name"] for device in self._devices(role)]

    def refresh(self) -> None:
        # The device list is read once, at start, and these private calls are the only way to read it again.
        self._library._terminate()
        self._library._initialize()

    def open(self, role: Role, name: str, callback: Capture | Playback) -> tuple[Any, Opened]:
        if reason := withheld.by_privacy_settings(role):
            raise WithheldError(reason)
        try:
            return self._open(role, self._find(role, name), callback)
        except UnavailableError:
            if reason := withheld.by_alsa(role, name):
                raise WithheldError(reason) from None
            raise

    def _open(self, role: Role, device: Any, callback: Capture | Playback) -> tuple[Any, Opened]:
        most = device[f"max_{DIRECTION[role]}_channels"]
        rates = (round(device["default_samplerate"]), *COMMON_RATES)
        kind = self._library.RawInputStream if role == "microphone" else self._library.RawOutputStream
        # Stereo first: asked for mono, PortAudio keeps only the left channel of a stereo microphone.
        for rate, channels in itertools.product(rates, (min(2, most), most)):
            try:
                stream = kind(
                    device=device["index"],
                    samplerate=rate,
                    channels=channels,
                    dtype="int16",
                    blocksize=rate * callback.block_ticks // TICKS_A_SECOND,
                    latency=LATENCY[role],
                    callback=callback,
                    finished_callback=lambda: callback.outbox.put(Failed(f"The {role} has stopped.")),
                )
                stream.start()
            except self._library.PortAudioError:
                continue
            return stream, Opened(device["name"], rate, channels, stream.latency)
        raise UnavailableError(
            f"The {role} {device['name']!r} will not open. Close whatever else is using it."
        )

    def _devices(self, role: Role) -> list[Any]:
        return [each for each in self._library.query_devices() if each[f"max_{DIRECTION[role]}_channels"]]

    def _find(self, role: Role, name: str) -> Any:
        if name:
            return self._devices(role)[choose(self.names(role), name, role)]
        try:
            return self._library.query_devices(kind=DIRECTION[role])
        except self._library.PortAudioError:
            raise UnavailableError(f"No {role} was found. Plug one in.") from None


def run(parent: Parent, audio: PortAudio, role: Role, name: str) -> None:
    """Waits for the device, then relays its messages. The parent ends this process when they stop."""
    while True:
        callback = Capture() if role == "microphone" else Playback(parent.inbox)
        try:
            _running_stream, opened = audio.open(role, name, callback)
            break
        except UnavailableError as error:
            parent.send(Failed(str(error), isinstance(error, WithheldError)))
            time.sleep(SECONDS_BETWEEN_LOOKS)
            audio.refresh()
    if (first := _first_message(parent, callback, role)) is None:
        return
    parent.send(opened)
    parent.send(first)
    while True:
        parent.send(callback.outbox.get())


def _first_message(parent: Parent, callback: Capture | Playback, role: Role) -> object:
    """PipeWire opens a stream with no device behind it, and runs it only when one is plugged in.

    But a stream may also be dead from the start, so in the end this gives None, and the worker is replaced.
    """
    for _ in range(WAITS_TO_FLOW):
        try:
            return callback.outbox.get(timeout=SECONDS_TO_FLOW)
        except queue.Empty:
            parent.send(Failed(f"No {role} was found. Plug one in."))
    return None


def main() -> None:
    parent = Parent()
    try:
        audio = PortAudio()
    except OSError:
        parent.send(Failed(NO_PORTAUDIO))
        return
    parent.listen()
    if sys.argv[1] == "list":
        parent.send(Devices(tuple(audio.names("microphone")), tuple(audio.names("speaker"))))
    else:
        run(parent, audio, "microphone" if sys.argv[1] == "microphone" else "speaker", sys.argv[2])
        os._exit(0)  # Closing a dead stream can hang.


if __name__ == "__main__":
    main()
