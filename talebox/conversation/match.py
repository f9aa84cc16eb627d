"""One table's game in progress: each command is applied, saved, and only then put into words."""

from dataclasses import asdict, replace
from typing import Any

from combat.core import events
from combat.core.engine import Done, Paused, Refused, command_for
from combat.core.names import tidy_name
from combat.core.play import Given
from combat.core.questions import Answer, Question
from combat.core.refusals import CalledOff
from combat.core.state import Order, State
from talebox.adventures.engine.standing import Standing
from talebox.conversation.loaded_faces import LoadedFaces
from talebox.conversation.referee import Referee
from talebox.conversation.retelling import beats_said, retold, step_of
from talebox.narration.narrator import Narration, Narrator
from talebox.notices import Declined, Notice, Undone
from talebox.preferences import Preferences
from talebox.reply import OutcomeName, Reply
from talebox.store.history import History
from talebox.store.records import Attempt, Snapshot, Step
from talebox.store.wishes import with_wishes_kept, with_wishes_known


class Match:
    def __init__(self, history: History, narrator: Narrator, loaded_faces: tuple[int, ...] = ()) -> None:
        self.history = history
        self.loaded = history.loaded
        self.game = history.loaded.game
        self.referee = Referee(history.loaded)
        self.narrator = narrator
        self.faces = LoadedFaces(loaded_faces)
        self.why = history.step.why
        self.paused: Paused | None = None
        self._overruled: tuple[Attempt, bool] | None = None
        self.lost_a_move = False
        """A half-told command could not be taken up again, because its table or its rules have changed."""
        if history.waiting:
            self._take_up(history.waiting)
        else:
            self._catch_up()

    def _catch_up(self) -> None:
        self.history.catch_up()
        self.history.amend(with_wishes_known(self.history.household, self.history.snapshot))

    def _take_up(self, waiting: Attempt) -> None:
        given = replace(self.given(waiting), loaded=waiting.faces + self.faces.to_come)
        outcome, _ = self.referee.apply(self.history.snapshot, waiting.order, given)
        if isinstance(outcome, Paused):
            self.paused, self.faces.to_come = outcome, given.loaded
        else:
            self.lost_a_move = True
            self.history.wait_on(None)

    @property
    def state(self) -> State[Any, Any]:
        """As the table has heard it, which in mid-question is further on than the last step."""
        state: State[Any, Any] = self.paused.state if self.paused else self.history.snapshot.state
        return state

    @property
    def story(self) -> Standing | None:
        """Where the party stands in an adventure that is under way or has just ended."""
        return self.referee.standing(self.history.snapshot)

    @property
    def preferences(self) -> Preferences:
        return self.history.snapshot.preferences

    @property
    def question(self) -> Question | None:
        return self.paused.question if self.paused else None

    @property
    def is_mid_command(self) -> bool:
        """Part of a command has been announced, so it cannot just be dropped."""
        waiting = self.history.waiting
        has_rolled = waiting is not None and any(isinstance(answer, tuple) for answer in waiting.answers)
        return self.paused is not None and bool(self.paused.events or self.paused.box_faces or has_rolled)

    @property
    def last_order(self) -> Order | None:
        attempt = self.history.step.attempt
        return self.paused.order if self.paused else attempt.order if attempt else None

    @property
    def last_events(self) -> tuple[dict[str, Any], ...]:
        """Of the last move, as a save holds them."""
        return tuple(map(asdict, self.paused.events)) if self.paused else self.history.step.events

    def say(self, *said: events.Event) -> Narration:
        return self.narrator.narrate(beats_said(said), self.state, self.preferences)

    def reply(self, outcome: OutcomeName, *said: events.Event) -> Reply:
        return Reply(outcome, self.say(*said), events=said)

    def prompt(self) -> events.Event:
        return self.question or self.referee.prompt(self.history.snapshot)

    def is_for_the_story(self, order: Order) -> bool:
        """An adventure has its own move for it here, in place of the game's or the box's."""
        return self.referee.move_for(self.history.snapshot, order.action) is not None

    def is_query(self, order: Order) -> bool:
        move = self.referee.move_for(self.history.snapshot, order.action)
        command = move or command_for(self.game, order.action)
        return command is not None and command.is_query

    def cannot_wait(self, order: Order) -> bool:
        command = command_for(self.game, order.action)
        return command is not None and command.cannot_wait

    def carry_out(self, order: Order, heard: str = "") -> Reply:
        if self.paused and self.is_query(order):
            return self._aside(order)
        if self.paused is None:
            self._catch_up()
        return self.attempt(Attempt(order=order, heard=tidy_name(heard)))

    def slip_in(self, order: Order) -> Reply:
        """Carry out something that is no move, ahead of a move that goes on waiting for its answer."""
        waiting = self.history.waiting
        self.drop_question()
        reply = self.carry_out(order)
        if waiting is None or self.paused:
            return reply
        outcome, _ = self.referee.apply(self.history.snapshot, waiting.order, self.given(waiting))
        if not isinstance(outcome, Paused):
            return reply
        self.history.wait_on(waiting)
        self.paused = outcome
        return reply.followed_by(self.reply("done", outcome.question))

    def answer(self, answer: Answer) -> Reply:
        attempt = self.history.waiting
        assert attempt is not None
        answer = tidy_name(answer) if isinstance(answer, str) else answer
        told = len(self.paused.events) if self.paused else 0
        return self.attempt(replace(attempt, answers=(*attempt.answers, answer), then=()), told=told)

    def allow(self) -> Reply:
        if self._overruled is None:
            return self.reply("refused", Declined("nothing_to_allow"))
        attempt, replacing = self._overruled
        return self.attempt(replace(attempt, allowed=True), replacing=replacing, opening=Notice("allowed"))

    def lapse(self) -> None:
        """Forget what a stray word could still act on."""
        self._overruled = None
        if self.question and self.question.lapses and not self.is_mid_command:
            self.drop_question()

    def drop_question(self) -> None:
        if self.paused:
            self.paused = None
            self.history.wait_on(None)

    def undo(self) -> Reply:
        order, self._overruled = self.last_order, None
        if self.paused:
            self.drop_question()
            return self.reply("done", Notice("cancelled"), self.prompt())
        if order is None or not self.history.go_back():
            return self.reply("refused", Declined("nothing_to_undo"))
        self.why = self.history.step.why
        self.faces.put_back()
        actor = order.slots.get("actor")
        return self.reply("done", Undone(order.action, str(actor) if actor else None), self.prompt())

    def step_to(self, order: Order, snapshot: Snapshot[Any], *said: events.Event) -> Reply:
        """Make a step of a change that no rule is behind. An open question stays open."""
        waiting, self._overruled = self.history.waiting, None
        narration = self.narrator.narrate(beats_said(said), snapshot.state, snapshot.preferences)
        if snapshot != self.history.snapshot:
            add = self.history.add_aside if waiting else self.history.add
            add(Step(attempt=Attempt(order=order), why=self.why), snapshot)
            self.faces.use(0)
        return Reply("done", narration, order, events=said)

    def _aside(self, order: Order) -> Reply:
        """Answer a query in mid-question, about the table as it has been told."""
        outcome, _ = self.referee.apply(replace(self.history.snapshot, state=self.state), order, Given())
        if isinstance(outcome, Done):
            again = [self.prompt()] if self.is_for_the_story(order) else []
            return replace(self.reply("done", *outcome.events, *again), order=outcome.order)
        refusal = outcome.refusal if isinstance(outcome, Refused) else Declined("answer_first")
        return replace(self.reply("refused", refusal), order=outcome.order)

    def given(self, attempt: Attempt, *, replacing: bool = False) -> Given:
        faces = self.faces.before_last_step if replacing else self.faces.to_come
        return Given(answers=attempt.answers, loaded=faces, allowed=attempt.allowed)

    def attempt(
        self, attempt: Attempt, *, told: int = 0, replacing: bool = False, opening: events.Event | None = None
    ) -> Reply:
        """`told` of its events have been heard already. With `replacing` it takes the last step's place."""
        previous = self.history.previous() if replacing else None
        if replacing and previous is None:
            return self.reply("refused", Declined("nothing_to_correct"))
        base = previous[1] if previous else self.history.snapshot
        outcome, after = self.referee.apply(base, attempt.order, self.given(attempt, replacing=replacing))
        if isinstance(outcome, Refused):
            return self._refused(attempt, outcome, replacing=replacing)
        moves_on = not self.is_query(attempt.order) or self.is_for_the_story(attempt.order)
        closing: events.Event | None = None
        if isinstance(outcome, Paused):
            closing = outcome.question
        elif moves_on:
            closing = self.referee.prompt(after)
        narration, chronicle = retold(self.narrator, base, attempt, outcome, told, (opening, closing))
        self.why = narration.why or self.why
        rolled = len(outcome.box_faces) > (len(attempt.faces) if told or attempt.answers else 0)
        attempt = replace(attempt, faces=outcome.box_faces, said=f"{attempt.said} {narration.story}".strip())
        after = with_wishes_kept(base, replace(after, chronicle=chronicle))
        self._keep(attempt, outcome, after, replacing=replacing)
        name: OutcomeName = "asked" if self.paused else "done"
        return Reply(name, narration, outcome.order, events=outcome.events[told:], rolled=rolled)

    def _refused(self, attempt: Attempt, outcome: Refused, *, replacing: bool) -> Reply:
        self._overruled = (attempt, replacing) if outcome.allowable else None
        if (attempt.answers and not replacing) or (
            self.question and self.question.lapses and not self.is_mid_command
        ):
            self.drop_question()
        name: OutcomeName = "done" if isinstance(outcome.refusal, CalledOff) else "refused"
        again = [self.prompt()] if self.story and self.story.is_choosing else []
        return replace(self.reply(name, outcome.refusal, *again), order=outcome.order)

    def _keep(
        self, attempt: Attempt, outcome: Done | Paused, after: Snapshot[Any], *, replacing: bool
    ) -> None:
        if isinstance(outcome, Done) and self.is_query(attempt.order):
            self.drop_question()
            return
        self._overruled = None
        if replacing:
            self.faces.put_back()
        if isinstance(outcome, Paused):
            self.history.wait_on(attempt, replacing=replacing)
            self.paused = outcome
        elif replacing or after != self.history.snapshot:
            self.history.add(step_of(attempt, outcome, self.why), after, replacing=replacing)
            self.paused = None
            self.faces.use(len(outcome.box_faces))
        else:
            self.drop_question()
