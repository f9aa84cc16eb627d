"""Keeps hold of a microphone or speaker that may be late, be unplugged or come back.

Each device has a worker process of its own. PortAudio can hang or abort when a device vanishes, and
reading its device list again closes every stream of the process.
"""

import threading
from collections.abc import Callable

from voice.audio import AudioError
from voice.workers.child import Child
from voice.workers.messages import Devices, Failed, Opened, Role

SECONDS_TO_START = 15.0
# An idle sound server can hold a new stream up for two seconds.
SECONDS_OF_SILENCE = 3.0
SECONDS_BEFORE_RETRY = 0.3
SECONDS_AFTER_FAILED_START = 2.0
NO_ANSWER = "The sound system does not answer. Restart it, or restart the computer."


def ignore(_: object) -> None:
    """The callback of a caller that has no use for one."""


def list_devices() -> Devices:
    """The names of the microphones and speakers that are there now."""
    child = Child("device", "list")
    answer = child.receive(SECONDS_TO_START)
    child.end()
    if not isinstance(answer, Devices):
        raise _error(answer)
    return answer


def _error(answer: object) -> AudioError:
    return AudioError(answer.reason if isinstance(answer, Failed) else NO_ANSWER)


class Link:
    """Passes on a device's messages, from its own thread: `Opened` first, and `Failed` when it is lost."""

    def __init__(
        self,
        role: Role,
        name: str | None,
        on_message: Callable[[object], None],
        on_change: Callable[[bool], None],
        on_withheld: Callable[[str], None],
    ) -> None:
        self._arguments = (role, name or "")
        self._on_message = on_message
        self._on_change = on_change
        self._on_withheld = on_withheld
        self._told = ""
        self._child: Child | None = None
        self._closed = threading.Event()
        self._replacing = threading.Lock()
        self.device: Opened | None = None

    def open(self, wait: bool) -> None:
        child = self._child = Child("device", *self._arguments)
        answer = child.receive(SECONDS_TO_START)
        if isinstance(answer, Opened):
            self._connect(answer)
        elif wait:
            self._on_change(False)
        else:
            child.end()
            raise _error(answer)
        threading.Thread(target=self._keep, args=(child,), name=self._arguments[0], daemon=True).start()

    def send(self, message: object) -> None:
        if self._child:
            self._child.send(message)

    def close(self) -> None:
        with self._replacing:
            self._closed.set()
            if self._child:
                self._child.end()

    def _keep(self, child: Child) -> None:
        while True:
            self._relay(child)
            child.end()
            pause = SECONDS_BEFORE_RETRY if self.device else SECONDS_AFTER_FAILED_START
            self._disconnect()
            self._closed.wait(pause)
            with self._replacing:
                if self._closed.is_set():
                    return
                child = self._child = Child("device", *self._arguments)

    def _relay(self, child: Child) -> None:
        while message := child.receive(SECONDS_OF_SILENCE if self.device else SECONDS_TO_START):
            if isinstance(message, Opened):
                self._connect(message)
                self._on_change(True)
            elif not isinstance(message, Failed):
                self._on_message(message)
            elif self.device:
                return
            elif message.is_withheld and message.reason != self._told:
                self._told = message.reason
                self._on_withheld(message.reason)

    def _connect(self, device: Opened) -> None:
        self._on_message(device)
        self.device, self._told = device, ""

    def _disconnect(self) -> None:
        if self.device:
            self.device = None
            self._on_message(Failed("lost"))
            if not self._closed.is_set():
                self._on_change(False)
