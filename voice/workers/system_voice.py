"""Renders lines with pyttsx3, which prints, sometimes hangs, and cannot be stopped from inside."""

import contextlib
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from voice.native import missing_runtime
from voice.workers.messages import Failed, Ready, Render, Rendered
from voice.workers.parent import Parent

NO_ENGINE = "The voice cannot start. On Linux, install it with: sudo apt install espeak-ng"
ESPEAK_VOICE = "en-us+m3"
WORDS_A_MINUTE = 160


@contextlib.contextmanager
def scratch_file() -> Iterator[Path]:
    """On Linux the file is only in memory, so the box can still speak of a full or read-only disk."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("line"), "rb") as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory(prefix="talebox-") as folder:
            yield Path(folder) / "line.wav"


class Engine:
    def __init__(self, driver: str | None = None) -> None:
        import pyttsx3

        self._engine = pyttsx3.init(driver)
        self._is_espeak = self._engine.driver_name == "espeak"
        self._rate: int | None = None
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        if self._is_espeak:
            self._engine.setProperty("voice", ESPEAK_VOICE)

    def render(self, order: Render) -> Rendered:
        with scratch_file() as path:
            self._finished.clear()
            if not self._is_espeak:
                # runAndWait leaves the driver marked idle. The next line would then start before the loop,
                # and the order to end the loop would cancel it on macOS and be lost on Windows.
                self._engine.proxy.setBusy(True)
            self._set_rate(round(WORDS_A_MINUTE * order.speed))
            self._engine.save_to_file(order.text, str(path))
            self._engine.runAndWait()
            if self._is_espeak:
                # Its first runAndWait returns before the file is written.
                self._finished.wait()
            return Rendered(path.read_bytes())

    def _set_rate(self, rate: int) -> None:
        if not self._is_espeak:
            self._engine.setProperty("rate", rate)
        elif rate != self._rate:
            from pyttsx3.drivers import _espeak

            # runAndWait cancels whatever espeak is still busy with, and a change of rate would go with it.
            _espeak.SetParameter(_espeak.RATE, rate, 0)
            _espeak.Synchronize()
            self._rate = rate


def main() -> None:
    parent = Parent()
    try:
        engine = Engine()
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        parent.send(Failed(missing_runtime(error) or NO_ENGINE))
        return
    parent.listen()
    parent.send(Ready())
    while isinstance(order := parent.inbox.get(), Render):
        parent.send(engine.render(order))


if __name__ == "__main__":
    main()
