"""What keeps an unattended box from listening, or obeying, more freely than the family chose."""

import os
import secrets
import string
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from combat.core.events import Event
from talebox.box.restarts import Restarts
from talebox.conversation.session import Session
from talebox.errors import UserError
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.running import markers
from talebox.running.playing import Setup
from talebox.salvage import magic_word_in, push_to_talk_in, wake_word_in
from talebox.toml_files import read_text


def note_guards(table: Path) -> None:
    """Only whether there are any: the magic word is never stored."""
    text = _text_of(table)
    markers.guarded_table().set(wake_word_in(text).is_there or magic_word_in(text).is_there)


def without_its_table(setup: Setup, table: Path) -> tuple[Setup, list[Event]]:
    """The starter table, under the broken file's wake and magic words, and what to say of them.

    In place of a wake word that cannot be made out, the box listens only after a push. In place of a magic
    word, it has one that nobody knows.
    """
    text = _text_of(table) if os.path.lexists(table) or markers.guarded_table().is_set else ""
    if text is not None and not text.strip() and markers.guarded_table().is_set:
        text = None
    wake, magic = wake_word_in(text), magic_word_in(text)
    unknown = "".join(secrets.choice(string.ascii_lowercase) for _ in range(16))
    launch = replace(
        setup.launch,
        table=None,
        party=None,
        new=False,
        wake_word=wake.words or setup.launch.wake_word,
        magic_word=unknown if magic.is_in_doubt else magic.words,
    )
    needs_a_push = setup.settings.push_to_talk or wake.is_in_doubt or push_to_talk_in(text).is_on
    settings = setup.settings.model_copy(update={"push_to_talk": needs_a_push})
    said: list[Event] = [Notice("magic_word_unread")] if magic.is_in_doubt else []
    return replace(setup, launch=launch, settings=settings), said


def _text_of(table: Path) -> str | None:
    with suppress(UserError):
        return read_text(table)
    return None


class Sleep:
    """A view that keeps the box asleep across a restart.

    "Stop listening" holds until "wake up". Dozing off and "goodbye" hold until the box is switched off.
    """

    def __init__(self) -> None:
        self._told_to, self._dozing = markers.asleep(), Restarts().dozing

    @property
    def goes_on(self) -> bool:
        return self._told_to.is_set or (self._dozing is not None and self._dozing.is_set)

    def show(self, reply: Reply, session: Session) -> None:
        if not session.is_paused or (reply.order and reply.order.action == "pause"):
            self._told_to.set(session.is_paused)
        if self._dozing:
            self._dozing.set(session.is_paused)
