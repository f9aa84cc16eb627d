"""The screen as one of the loop's views. It keeps only the latest scene, and the server reads that."""

from concurrent.futures import Future
from dataclasses import dataclass

from combat.core.questions import Question
from talebox.conversation.session import Session
from talebox.reply import Reply
from talebox.running.loop import Loop
from talebox.screen.board import Board, board_of
from talebox.screen.controls import Controls, asking, details_of, menus_of, question_in


@dataclass(frozen=True)
class Scene:
    board: Board
    controls: Controls
    magic_word: str | None


class ScreenView:
    """Made on the loop's thread. Any thread may read `scene`, which is replaced and never changed."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._heard = ""
        self._question: Question | None = None
        self._question_words = ""
        self._catching_up: Future[Reply | None] | None = None
        self.scene = self._scene(loop.session, None, None)

    def show(self, reply: Reply, session: Session) -> None:
        if reply.outcome == "ignored":
            return
        if reply.heard is not None:
            self._heard = reply.heard
        if session.question != self._question or reply.outcome == "asked":
            self._question, self._question_words = session.question, question_in(reply)
        self.scene = self._scene(session, reply, self.scene.board)

    def catch_up(self) -> None:
        """From the server's thread. A question that lapses does so in silence, with no reply to show."""
        is_stale = self.scene.controls.question and self._loop.session.listening_for[1].expects is None
        if is_stale and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = self._loop.post(self._redraw)

    def _redraw(self, session: Session) -> None:
        self.scene = self._scene(session, None, self.scene.board)

    def _scene(self, session: Session, reply: Reply | None, before: Board | None) -> Scene:
        match, question = session.match, session.question
        board, magic_word = board_of(match, reply, before), match.loaded.table.magic_word
        fighters = {fighter.name: fighter for fighter in match.state.fighters}
        controls = Controls(
            heard=self._heard,
            question=asking(session, question, self._question_words) if question else None,
            details=tuple(
                details_of(match.game, match.state, fighters[card.name]) for card in board.fighters
            ),
            options=match.state.options,
            preferences=match.preferences,
            has_magic_word=magic_word is not None,
            menus=menus_of(match.game),
        )
        return Scene(board, controls, magic_word)
