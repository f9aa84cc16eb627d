"""The optional button and light. Whatever goes wrong with them, the game goes on."""

import importlib.util
import logging
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any, Literal, Protocol

from talebox.settings import Settings

Glow = Literal["on", "off", "blink"]

HOLD_SECONDS = 2.0
BOUNCE_SECONDS = 0.02
LIGHT_TICK = 0.1
BLINK = (True, True, False, False, False)
APT_PACKAGES = "/usr/lib/python3/dist-packages"
CURE = (
    "Run `sudo apt install python3-gpiozero python3-lgpio`, check that you are in the gpio group, "
    "and that nothing else is using the pin."
)

log = logging.getLogger(__name__)


class Presses(Protocol):
    def press(self) -> None: ...

    def tap(self) -> None: ...

    def hold(self) -> None: ...


def _gpiozero() -> Any:
    """A Pi 5 needs lgpio, and a gpiozero that knows which chip to open. Raspberry Pi OS comes with both."""
    if importlib.util.find_spec("lgpio") is None and APT_PACKAGES not in sys.path:
        # Last, so that it only supplies what Talebox's own environment lacks.
        sys.path.append(APT_PACKAGES)
    import gpiozero

    return gpiozero


class Pins:
    """`problems` holds a line of cause and cure for the "button" or the "light" if it would not open."""

    def __init__(self, settings: Settings, presses: Presses | None, glow: Callable[[], Glow]) -> None:
        self.problems: dict[str, str] = {}
        self._was_held = False
        self._closed = threading.Event()
        self._button = self._open(
            "button",
            settings.button_pin,
            lambda pin: _gpiozero().Button(pin, bounce_time=BOUNCE_SECONDS, hold_time=HOLD_SECONDS),
        )
        self._light = self._open("light", settings.light_pin, lambda pin: _gpiozero().LED(pin))
        if self._button is not None and presses:
            self._wire(presses)
        self._lighting = threading.Thread(target=self._keep_lit, args=(glow,), name="light", daemon=True)
        self._lighting.start()

    def _open(self, part: str, pin: int | None, make: Callable[[int], Any]) -> Any:
        if pin is None:
            return None
        try:
            # gpiozero warns of each pin library that it tries before the one that works.
            with warnings.catch_warnings(action="ignore"):
                return make(pin)
        except Exception as error:  # noqa: BLE001  Each pin library has errors of its own.
            self.problems[part] = f"The {part} on GPIO {pin} will not open ({error}). {CURE}"
            return None

    def _wire(self, presses: Presses) -> None:
        def pressed() -> None:
            self._was_held = False
            presses.press()

        def held() -> None:
            self._was_held = True
            presses.hold()

        def released() -> None:
            if not self._was_held:
                presses.tap()

        self._button.when_pressed, self._button.when_held, self._button.when_released = (
            pressed,
            held,
            released,
        )

    def _keep_lit(self, glow: Callable[[], Glow]) -> None:
        for flash in cycle(BLINK):
            if self._light is None or self._closed.wait(LIGHT_TICK):
                return
            try:
                self._light.value = {"on": True, "off": False, "blink": flash}[glow()]
            except Exception:
                log.exception("the light failed; playing on without it")
                return

    def close(self) -> None:
        self._closed.set()
        self._lighting.join()
        for part in (self._button, self._light):
            if part is not None:
                with suppress(Exception):
                    part.close()
