"""Speaking a reply, with its sounds."""

from talebox.conversation.session import Session
from talebox.reply import Reply
from voice.tts.playback import Playback


class AloudView:
    """With `cuts_in`, an answer to the table replaces whatever the box was still saying."""

    def __init__(self, playback: Playback, *, cuts_in: bool) -> None:
        self._playback = playback
        self._cuts_in = cuts_in

    def show(self, reply: Reply, session: Session) -> None:
        if reply.outcome == "ignored":
            return
        preferences = session.match.preferences
        is_stop = reply.order is not None and reply.order.action == "stop"
        if is_stop or (self._cuts_in and reply.heard is not None):
            self._playback.stop()
        self._playback.speed, self._playback.volume = preferences.speed, preferences.volume
        if reply.rolled and preferences.sounds:
            self._playback.effect("dice")
        for passage in reply.narration.passages:
            self._playback.say(
                passage.text, [passage.effect] if passage.effect and preferences.sounds else []
            )
