"""The greeting, and telling the table about the box's own troubles when there is a speaker to say it."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from combat.core.events import Event
from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.notices import Notice, Trouble
from talebox.reply import Reply

log = logging.getLogger(__name__)


def trouble(about: str, error: Exception) -> tuple[Event, ...]:
    """A notice, and then the error's own words without the folders of the file that they start with."""
    place, colon, cause = str(error).partition(": ")
    detail = f"{Path(place).name if colon else place}{colon}{cause}"
    return Notice(about), Trouble(detail if detail.endswith((".", "?")) else f"{detail}.")


class Announcer:
    """`device_changed`, `report` and `absent` are for any thread; the rest are jobs for the loop."""

    def __init__(self, loop: Loop) -> None:
        self.why_not_listening: Callable[[], list[Event]] = list
        self._loop = loop
        self._is_there = {"microphone": True, "speaker": True}
        self._as_told = dict(self._is_there)
        self._unsaid: list[Event] = []
        self._has_greeted = False

    @property
    def absent(self) -> list[str]:
        return [device for device, is_there in self._is_there.items() if not is_there]

    def device_changed(self, device: str, is_there: bool) -> None:
        log.info("the %s is %s", device, "here" if is_there else "missing; waiting for it")
        self._is_there[device] = is_there
        self._loop.post(partial(self._tell_of, device))

    def report(self, *said: Event) -> None:
        """Said now or, if nobody could hear it now, when the speaker is back."""
        self._unsaid += said
        self._loop.post(self._tell_unsaid)

    def greet(self, session: Session) -> Reply | None:
        """Put off until the speaker is there. Troubles come first, so that it ends on whose go it is."""
        self._as_told = dict(self._is_there)
        if not self._as_told["speaker"]:
            return None
        self._has_greeted = True
        if session.is_paused:
            why = self.why_not_listening() or [Notice("still_asleep")]
            return session.announce(*self._outstanding(session), *why)
        troubles = session.match.reply("done", *self._outstanding(session))
        greeting = session.greeting()
        closed = session.match.reply("done", *self.why_not_listening())
        return replace(
            greeting,
            narration=troubles.narration + greeting.narration + closed.narration,
            events=troubles.events + greeting.events + closed.events,
        )

    def skip_greeting(self) -> None:
        self._has_greeted, self._as_told, self._unsaid = True, dict(self._is_there), []

    def _tell_of(self, device: str, session: Session) -> Reply | None:
        is_there = self._is_there[device]
        if is_there == self._as_told[device]:
            return None
        if not self._has_greeted:
            return self.greet(session)
        self._as_told[device] = is_there
        notice = Notice(f"{device}_{'found' if is_there else 'lost'}")
        if device == "microphone":
            return session.announce(notice)
        # A wireless speaker may drop out and come back in the night.
        if session.is_paused:
            return None
        if not is_there:
            return session.announce(notice)
        return session.announce(
            notice, *self._outstanding(session), *(self.why_not_listening() or [session.prompt()])
        )

    def _tell_unsaid(self, session: Session) -> Reply | None:
        can_be_heard = self._has_greeted and self._is_there["speaker"]
        return session.announce(*self._take_unsaid()) if self._unsaid and can_be_heard else None

    def _take_unsaid(self) -> list[Event]:
        return [self._unsaid.pop(0) for _ in range(len(self._unsaid))]

    def _outstanding(self, session: Session) -> list[Event]:
        said = self._take_unsaid()
        if not self._as_told["microphone"]:
            said.append(Notice("microphone_lost"))
        # The session says this by itself, but only once, and perhaps to a missing speaker.
        database = session.match.history.save.database
        if session.last_said and database.path and not database.on_disk:
            said.append(Notice("cannot_save"))
        return said
