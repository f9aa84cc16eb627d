"""Speaking a reply, with its sounds."""

from talebox.conversation.session import Session
from talebox.reply import Reply
from talebox.views.sentences import sentences_of
from voice.tts.playback import Playback


class AloudView:
    """With `cuts_in`, an answer to the table replaces whatever the box was still saying."""

    def __init__(self, playback: Playback, *, cuts_in: bool) -> None:
        self.marks: list[int] = []
        """Where in the playback each sentence of the latest reply begins."""
        self._playback = playback
        self._cuts_in = cuts_in

    @property
    def reached(self) -> int:
        """From any thread: the mark that is being heard."""
        return self._playback.reached

    def show(self, reply: Reply, session: Session) -> None:
        if reply.outcome == "ignored":
            return
        preferences, self.marks = session.match.preferences, []
        is_stop = reply.order is not None and reply.order.action == "stop"
        if is_stop or (self._cuts_in and reply.heard is not None):
            self._playback.stop()
        self._playback.speed, self._playback.volume = preferences.speed, preferences.volume
        if reply.rolled and preferences.sounds:
            self._playback.effect("dice")
        for sentence in sentences_of(reply.narration):
            passage = sentence.passage
            effects = [passage.effect] if passage.effect and sentence.is_first and preferences.sounds else []
            self.marks.append(self._playback.say(sentence.words, effects, passage.pitch))
