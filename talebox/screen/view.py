"""The screen as one of the loop's views. It prepares what the pages are told, and the server reads that."""

import secrets
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, replace

from combat.core.events import FightSet
from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.reply import Reply
from talebox.screen.grown_up.asking import question_in
from talebox.screen.grown_up.controls import Controls, controls_of
from talebox.screen.picture.beats import Beat, beats_of
from talebox.screen.picture.board import Board, board_of
from talebox.screen.picture.heard import Heard, heard_in
from talebox.screen.picture.rolls import Roll, rolls_in
from talebox.screen.picture.timeline import Timeline, Voice
from talebox.views.sentences import sentences_of

TALK_SHOWN_FOR = 8
"""Seconds for which talk that was not for the box stays on the pages."""


@dataclass(frozen=True, kw_only=True)
class Scene:
    """The game as it is now, which the voice may not have reached."""

    board: Board
    controls: Controls
    magic_word: str | None
    roll: Roll | None = None
    caption: str = ""

    def for_programs(self) -> Mapping[str, object]:
        board = {**vars(self.board), "fighters": self.board.present}
        return {**board, "roll": self.roll, "caption": self.caption}


class ScreenView:
    """Made on the loop's thread, and shown a reply after `voice` is. Any thread may read `scene`."""

    def __init__(self, loop: Loop, voice: Voice | None = None) -> None:
        self.tapped: Reply | None = None
        """The last reply to a page."""
        self._loop = loop
        self._heard: tuple[Heard | None, float] = None, 0.0
        self._question = loop.session.question
        self._question_words = ""
        self._position: tuple[object, ...] = ()
        self._step = ""
        self._catching_up: Future[Reply | None] | None = None
        self.scene = self._scene(loop.session, None, "")
        self.timeline = Timeline(Beat(board=self.scene.board), voice)

    @property
    def heard(self) -> Heard | None:
        heard, at = self._heard
        return (
            None if heard and heard.verdict == "ignored" and time.monotonic() - at > TALK_SHOWN_FOR else heard
        )

    def show(self, reply: Reply, session: Session) -> None:
        magic_word = session.match.loaded.table.magic_word
        self._heard = heard_in(reply, magic_word, is_the_grown_ups=reply is self.tapped), time.monotonic()
        if reply.outcome == "ignored":
            return
        if session.question != self._question or reply.outcome == "asked":
            self._question, self._question_words = session.question, question_in(reply)
        sides = session.match.game.die_sides
        scene = self._scene(session, self._last_roll(reply, session), reply.said or self.scene.caption)
        last = self.timeline.last.beat
        if beats := beats_of(reply, last, scene.board, sides):
            self.timeline.add(tuple(one.words for one in sentences_of(reply.narration)), beats)
        else:
            self.timeline.amend(replace(last, board=scene.board))
        self.scene = scene

    def catch_up(self) -> None:
        """From the server's thread. A question that lapses does so in silence, with no reply to show."""
        is_stale = self.scene.controls.question and self._loop.session.question is None
        if is_stale and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = self._loop.post(self.redraw)

    def redraw(self, session: Session) -> None:
        if _position_of(session) != self._position:
            scene = self._scene(session, self.scene.roll, self.scene.caption)
            self.timeline.amend(replace(self.timeline.last.beat, board=scene.board))
            self.scene = scene

    def _last_roll(self, reply: Reply, session: Session) -> Roll | None:
        rolls = [roll for _, roll in rolls_in(reply, session.match.game.die_sides)]
        is_undone = reply.order and reply.order.action == "undo" and reply.outcome == "done"
        is_new = self.scene.board.game != session.match.loaded.rules
        is_void = is_undone or is_new or any(isinstance(event, FightSet) for event in reply.events)
        return rolls[-1] if rolls else None if is_void else self.scene.roll

    def _scene(self, session: Session, roll: Roll | None, caption: str) -> Scene:
        if (position := _position_of(session)) != self._position:
            self._position, self._step = position, secrets.token_hex(6)
        board = board_of(session, self._step)
        return Scene(
            board=board,
            controls=controls_of(session, board, self._question_words),
            magic_word=session.match.loaded.table.magic_word,
            roll=roll,
            caption=caption,
        )


def _position_of(session: Session) -> tuple[object, ...]:
    history = session.match.history
    return history, history.step, history.snapshot, history.waiting, session.interview
