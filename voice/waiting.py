"""Waiting in a way that Ctrl-C can end. On Windows it is noticed only between waits."""

import threading
from collections.abc import Callable

LONGEST_WAIT = 0.25


def wait_for(changed: threading.Condition, is_done: Callable[[], object]) -> None:
    """As `Condition.wait_for` with no time limit. The caller holds the lock."""
    while not changed.wait_for(is_done, LONGEST_WAIT):
        pass
