"""The one thread that owns the game. Every way in posts jobs to its inbox."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import replace
from typing import Literal, Protocol

from talebox.conversation.session import Session
from talebox.notices import Notice
from talebox.reply import Reply

Job = Callable[[Session], Reply | None]
Activity = Literal["listening", "speaking", "waiting", "muted", "paused", "typing"]
"""Waiting is for a push of push-to-talk, and typing means that there is no microphone."""
_Letter = tuple[Job, Future[Reply | None]] | BaseException | None

WAKE_EVERY = 1.0
"""Seconds. Waiting without end would put Ctrl-C off on Windows."""

log = logging.getLogger(__name__)


class View(Protocol):
    """Something that shows or speaks replies. It is called on the loop's thread, and must not block."""

    def show(self, reply: Reply, session: Session) -> None: ...


class Loop:
    """`on_pulse` is called on the loop's thread about once a second or more, for as long as it runs."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.views: list[View] = []
        self.ends_on_farewell = True
        self.on_pulse: Callable[[], None] = lambda: None
        self._inbox: queue.SimpleQueue[_Letter] = queue.SimpleQueue()
        self._posting = threading.Lock()
        self._has_ended = False

    def post(self, job: Job) -> Future[Reply | None]:
        """From any thread. Wait on the result before posting more, so that the inbox stays short.

        A job that the loop does not live to finish is cancelled, so that nobody waits for ever.
        """
        done: Future[Reply | None] = Future()
        with self._posting:
            if self._has_ended:
                done.cancel()
            else:
                self._inbox.put((job, done))
        return done

    def stop(self, error: BaseException | None = None) -> None:
        """End the loop once it has dealt with what is already posted, raising `error` there if given."""
        self._inbox.put(error)

    def run(self) -> None:
        try:
            while self._take_letter():
                self.on_pulse()
        finally:
            self.close()

    def close(self) -> None:
        with self._posting:
            self._has_ended = True
            while not self._inbox.empty():
                if isinstance(letter := self._inbox.get(), tuple):
                    letter[1].cancel()

    def _take_letter(self) -> bool:
        """False when it is the last."""
        try:
            letter = self._inbox.get(timeout=WAKE_EVERY)
        except queue.Empty:
            return True
        if letter is None:
            return False
        if isinstance(letter, BaseException):
            raise letter
        job, done = letter
        try:
            reply = None if done.cancelled() else self.do(job)
            with suppress(InvalidStateError):
                done.set_result(reply)
        finally:
            done.cancel()
        return not (reply and reply.farewell)

    def do(self, job: Job) -> Reply | None:
        """On the loop's own thread."""
        try:
            reply = job(self.session)
        except Exception:
            # A fault in one command must not end game night. The state is a value, so nothing is half done.
            log.exception("a command failed")
            self.session.drop_interview()
            reply = replace(self.session.announce(Notice("went_wrong")), outcome="refused", heard="")
        if reply and reply.farewell and not self.ends_on_farewell:
            reply = self._dozing_after(reply)
        if reply:
            self._show(reply)
        return reply

    def _dozing_after(self, goodbye: Reply) -> Reply:
        self.session.is_paused = True
        asleep = self.session.announce(Notice("until_called"))
        return replace(goodbye, narration=goodbye.narration + asleep.narration, farewell=False)

    def _show(self, reply: Reply) -> None:
        for view in self.views:
            try:
                view.show(reply, self.session)
            except BrokenPipeError:
                raise
            except Exception:
                log.exception("%s failed", type(view).__name__)
