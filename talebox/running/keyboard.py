"""Typed lines from standard input."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial

from disk.text import lines_of
from talebox.conversation.loop import Loop
from talebox.conversation.session import LONGEST_LINE, Session

_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z~]")
"""What an arrow key, or text copied in colour, leaves in a line."""


def typed_lines() -> Iterator[str]:
    """A line past the limit is cut just after it, so that a huge one takes no memory."""
    if sys.stdin is None:
        return
    # A reader of its own: one left waiting on sys.stdin would hold its lock as the program ends.
    with open(sys.stdin.fileno(), "rb", closefd=False) as keyboard:
        for line in lines_of(keyboard, LONGEST_LINE):
            yield line if len(line) > LONGEST_LINE else _ESCAPE.sub("", line)


def pass_on_typing(loop: Loop, on_empty_line: Callable[[], None] | None = None) -> None:
    for line in typed_lines():
        if line.strip():
            loop.post(partial(Session.type, text=line)).result()
        elif on_empty_line:
            on_empty_line()
