"""One run of the box, as its commands see it: the game in hand, the open question, and what was last said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from combat.core.events import Event
from combat.core.questions import Question
from combat.core.roster import scene
from combat.core.state import Order, State, other_side
from talebox import notices
from talebox.adventures.engine.standing import Standing
from talebox.conversation.adventuring import bookends
from talebox.conversation.learning import Lesson
from talebox.conversation.match import Match
from talebox.conversation.matches import Launch, Matches
from talebox.notices import Declined, Notice
from talebox.reply import Reply
from talebox.store.records import Attempt


@dataclass(frozen=True)
class Interview:
    """A command to the box that has stopped at a question."""

    attempt: Attempt
    question: Question
    order: Order
    """As far as it has been settled."""
    is_patient: bool


class Sitting:
    def __init__(self, launch: Launch) -> None:
        launch, self._book = bookends.book_for(launch)
        self.matches = Matches(launch)
        self.is_paused = False
        self.last_said = ""
        self.lesson: Lesson | None = None
        """What "remember that" would keep. Until then it is in memory alone."""
        self.pairing_code: Callable[[], str | None] = lambda: None
        self.name_warnings: Callable[[State[Any, Any]], Sequence[Event]] = lambda state: ()
        self._interviews: tuple[Interview, ...] = ()
        """The last is being answered. A patient one may wait beneath it."""

    @property
    def match(self) -> Match:
        return self.matches.match

    @property
    def interview(self) -> Interview | None:
        return self._interviews[-1] if self._interviews else None

    @property
    def question(self) -> Question | None:
        return self.interview.question if self.interview else self.match.question

    @property
    def is_in_patient_interview(self) -> bool:
        return self.interview is not None and self.interview.is_patient

    @property
    def story_listening(self) -> Standing | None:
        """The adventure, if its choices can be taken now. A question of yes or no leaves them open."""
        is_open = self.question is None or (
            self.question.expects == "yes_no" and not self.is_in_patient_interview
        )
        return self.match.story if is_open and not self.is_paused else None

    @property
    def is_in_a_scene(self) -> bool:
        """An adventure is waiting for a choice or a guess."""
        story = self.match.story
        return story is not None and story.is_choosing

    @property
    def is_saving(self) -> bool:
        """False only when the game should be on the disk and is not."""
        return self.match.history.save.database.on_disk or not self.matches.launch.saved

    def prompt(self) -> Event:
        return self.question or self.match.prompt()

    def tell(self, *said: Event) -> Reply:
        return self.match.reply("done", *said)

    def decline(self, because: str, *said: Event) -> Reply:
        return self.match.reply("refused", Declined(because), *said)

    def open_interview(self, interview: Interview) -> None:
        if interview.is_patient:
            self.match.lapse()
        beneath = () if interview.is_patient else tuple(one for one in self._interviews if one.is_patient)
        self._keep_interviews((*beneath, interview))

    def drop_interview(self) -> bool:
        had_one = bool(self._interviews)
        self._keep_interviews(self._interviews[:-1])
        return had_one

    def keep_for_later(self, orders: tuple[Order, ...]) -> None:
        """They follow once the open question has been answered."""
        if interview := self.interview:
            self.open_interview(replace(interview, attempt=replace(interview.attempt, then=orders)))
        elif waiting := self.match.history.waiting:
            self.match.history.wait_on(replace(waiting, then=orders))

    def _keep_interviews(self, interviews: tuple[Interview, ...]) -> None:
        self._interviews = interviews
        lasting = (one.attempt for one in interviews if not one.question.lapses)
        self.match.history.keep_interview(next(lasting, None))

    def suggestion(self) -> tuple[str | None, str | None]:
        """Whose go it is, and somebody for them to attack."""
        game, state = self.match.game, self.match.state
        actor = state.find(game.whose_go(state))
        if actor is None:
            return None, None
        foes = sorted(state.standing(other_side(actor.side)), key=lambda foe: foe.row)
        return actor.name, next((foe.name for foe in foes if game.can_reach(state, actor, foe)), None)

    def welcome(self) -> Reply:
        """The opening words for the game in hand."""
        match, history = self.match, self.match.history
        heroes = tuple(hero.player or hero.name for hero in match.state.side("heroes"))
        said: list[Event] = [notices.Greeted(match.game.title, heroes, resumed=not history.is_fresh)]
        news = {
            "table_changed": history.table_changed,
            "move_lost": match.lost_a_move,
        }
        said += [*history.take_news(), *(Notice(about) for about, happened in news.items() if happened)]
        if history.is_fresh or history.table_changed:
            said += match.game.catalogue.near_misses
        book, self._book = self._book, None
        begun = bookends.open_book(match, book) if book else None
        if match.state.phase == "ready" and not (self.question or match.story):
            said.append(scene(match.game, match.state))
        if not (begun or self.interview):
            said += bookends.opening(match)
        reply = self.tell(*said, *self.name_warnings(match.state))
        caught_up = begun or (
            match.carry_out(Order("carry_on"))
            if history.table_changed and not self.question
            else self.tell(self.prompt())
        )
        history.table_changed = match.lost_a_move = False
        return replace(
            reply, narration=reply.narration + caught_up.narration, events=reply.events + caught_up.events
        )
