"""What the talk button does, whether it is a real one or the Enter key."""

from combat.core.events import Event
from intents.meaning import Intent
from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.listening.thread import ListeningThread
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.running import markers
from voice.tts.playback import Playback


class Controls:
    """For any thread. `has_button` and `has_keyboard` say what there is to press."""

    def __init__(self, loop: Loop, listener: ListeningThread, playback: Playback | None) -> None:
        self.has_button = False
        self.has_keyboard = False
        self._loop = loop
        self._listener = listener
        self._playback = playback

    def restore_mute(self, *, could_be_muted: bool) -> None:
        """On a disk that cannot be written, a mute would have left no trace."""
        marker = markers.muted()
        self._listener.is_muted = marker.is_set or (could_be_muted and not marker.can_be_set)

    def why_not_listening(self) -> list[Event]:
        if self._listener.is_muted:
            return [Notice("muted" if self.has_button else "muted_with_no_button")]
        if self._listener.needs_a_push and not (self.has_button or self.has_keyboard):
            return [Notice("nothing_to_push")]
        return []

    def press(self) -> None:
        """At once, without waiting to see if it is a hold: people start to talk as they press."""
        if self._playback:
            self._playback.stop()
        self._listener.push()

    def tap(self) -> None:
        self._loop.post(self._after_tap)

    def hold(self) -> None:
        is_muted = self._listener.is_muted = not self._listener.is_muted
        markers.muted().set(is_muted)
        self._loop.post(self._say_muted if is_muted else _wake)

    def enter(self) -> None:
        if self._listener.is_muted and not self.has_button:
            self.hold()
        else:
            self.press()
            self.tap()

    def _after_tap(self, session: Session) -> Reply | None:
        if self._listener.is_muted:
            return self._say_muted(session)
        return _wake(session) if session.is_paused else None

    @staticmethod
    def _say_muted(session: Session) -> Reply:
        unsaved = () if markers.muted().is_set else (Notice("mute_not_saved"),)
        return session.announce(Notice("muted"), *unsaved)


def _wake(session: Session) -> Reply:
    return session.tap(Intent("wake"))
