"""Ending tidily when the system asks, so that the save is closed and the workers are ended."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from talebox.conversation.loop import Loop


@contextmanager
def on_sigterm(act: Callable[[], object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda *_: act())
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def stopping_on_sigterm(loop: Loop) -> AbstractContextManager[None]:
    """By a letter to the loop. An exception raised on the spot is lost if a library is being imported."""
    return on_sigterm(lambda: loop.stop(SystemExit(0)))
