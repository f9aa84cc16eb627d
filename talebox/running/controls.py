"""What the talk button does, whether it is a real one or the Enter key."""

from intents.meaning import Intent
from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.listening.thread import ListeningThread
from talebox.notices import Notice
from talebox.reply import Reply
from voice.tts.playback import Playback


class Controls:
    """For any thread."""

    def __init__(self, loop: Loop, listener: ListeningThread, playback: Playback | None) -> None:
        self._loop = loop
        self._listener = listener
        self._playback = playback

    def press(self) -> None:
        """At once, without waiting to see if it is a hold: people start to talk as they press."""
        if self._playback:
            self._playback.stop()
        self._listener.push()

    def tap(self) -> None:
        self._loop.post(self._after_tap)

    def hold(self) -> None:
        is_muted = self._listener.is_muted = not self._listener.is_muted
        self._loop.post(self._say_muted if is_muted else _wake)

    def enter(self) -> None:
        self.press()
        self.tap()

    def _after_tap(self, session: Session) -> Reply | None:
        if self._listener.is_muted:
            return self._say_muted(session)
        return _wake(session) if session.is_paused else None

    @staticmethod
    def _say_muted(session: Session) -> Reply:
        return session.announce(Notice("muted"))


def _wake(session: Session) -> Reply:
    return session.tap(Intent("wake"))
