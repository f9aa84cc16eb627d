"""One table's game in progress: each command is applied, saved, and only then put into words."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from combat.core import events
from combat.core.binding import slots_of
from combat.core.engine import Done, Paused, Refused, command_for
from combat.core.names import tidy_name
from combat.core.play import Given
from combat.core.questions import Answer, Question, RollQueried
from combat.core.references import called
from combat.core.refusals import CalledOff
from combat.core.state import Order, State
from talebox.adventures.engine.standing import Standing
from talebox.adventures.events import Invitation
from talebox.conversation.referee import Referee
from talebox.narration.beats import Beat, beats_of, number_heard
from talebox.narration.facts import Facts
from talebox.narration.narrator import Narration, Narrator
from talebox.narration.script import event_names
from talebox.narration.wording import Wording
from talebox.notices import Declined, Notice, Undone
from talebox.preferences import Preferences
from talebox.reply import OutcomeName, Reply
from talebox.store.history import History
from talebox.store.records import Attempt, FightResult, Snapshot, Step
from talebox.store.wishes import with_wishes_kept, with_wishes_known

Help = Callable[[State[Any, Any], Attempt], tuple[State[Any, Any], Attempt]]


class Match:
    def __init__(self, history: History, narrator: Narrator, loaded_faces: tuple[int, ...] = ()) -> None:
        self.history = history
        self.loaded = history.loaded
        self.game = history.loaded.game
        self.referee = Referee(history.loaded)
        self.narrator = narrator
        self.loaded_faces = loaded_faces
        self.why = history.step.why
        self._faces_before: list[tuple[int, ...]] = []
        self._paused: Paused | None = None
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
        given = replace(self._given(waiting), loaded=waiting.faces + self.loaded_faces)
        outcome, _ = self.referee.apply(self.history.snapshot, waiting.order, given)
        if isinstance(outcome, Paused):
            self._paused, self.loaded_faces = outcome, given.loaded
        else:
            self.lost_a_move = True
            self.history.wait_on(None)

    @property
    def state(self) -> State[Any, Any]:
        """As the table has heard it, which in mid-question is further on than the last step."""
        state: State[Any, Any] = self._paused.state if self._paused else self.history.snapshot.state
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
        return self._paused.question if self._paused else None

    @property
    def is_mid_command(self) -> bool:
        """Part of a command has been announced, so it cannot just be dropped."""
        waiting = self.history.waiting
        has_rolled = waiting is not None and any(isinstance(answer, tuple) for answer in waiting.answers)
        return self._paused is not None and bool(self._paused.events or self._paused.box_faces or has_rolled)

    @property
    def last_order(self) -> Order | None:
        attempt = self.history.step.attempt
        return self._paused.order if self._paused else attempt.order if attempt else None

    @property
    def last_events(self) -> tuple[dict[str, Any], ...]:
        """Of the last move, as a save holds them."""
        return tuple(map(asdict, self._paused.events)) if self._paused else self.history.step.events

    def say(self, *said: events.Event) -> Narration:
        return self.narrator.narrate(_beats(said), self.state, self.preferences)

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

    def carry_out(self, order: Order, heard: str = "") -> Reply:
        if self._paused and self.is_query(order):
            return self._aside(order)
        if self._paused is None:
            self._catch_up()
        return self._attempt(Attempt(order=order, heard=tidy_name(heard)))

    def slip_in(self, order: Order) -> Reply:
        """Carry out something that is no move, ahead of a move that goes on waiting for its answer."""
        waiting = self.history.waiting
        self.drop_question()
        reply = self.carry_out(order)
        if waiting is None or self._paused:
            return reply
        outcome, _ = self.referee.apply(self.history.snapshot, waiting.order, self._given(waiting))
        if not isinstance(outcome, Paused):
            return reply
        self.history.wait_on(waiting)
        self._paused = outcome
        return reply.followed_by(self.reply("done", outcome.question))

    def play_again(self, order: Order, helped: Help, opening: events.Event) -> Reply:
        """Make the last move again. Going back to before it is a step, so undo can reach the first try."""
        attempt, move = self.history.waiting or self.history.step.attempt, self.last_order
        before = (self.history.step, self.history.snapshot) if self._paused else self.history.previous()
        if not (attempt and move and before):
            return self.reply("refused", Declined("nothing_to_correct"))
        same_faces = self._given(attempt, replacing=self._paused is None).loaded
        new_faces = self.loaded_faces[len(self._paused.box_faces) if self._paused else 0 :]
        self.drop_question()
        state, attempt = helped(before[1].state, replace(attempt, order=move, said="", then=()))
        self.step_to(order, replace(before[1], state=state))
        self.loaded_faces = same_faces if state.dice == before[1].state.dice else new_faces
        return self._attempt(attempt, opening=opening)

    def answer(self, answer: Answer) -> Reply:
        attempt = self.history.waiting
        assert attempt is not None
        answer = tidy_name(answer) if isinstance(answer, str) else answer
        told = len(self._paused.events) if self._paused else 0
        return self._attempt(replace(attempt, answers=(*attempt.answers, answer), then=()), told=told)

    def allow(self) -> Reply:
        if self._overruled is None:
            return self.reply("refused", Declined("nothing_to_allow"))
        attempt, replacing = self._overruled
        return self._attempt(replace(attempt, allowed=True), replacing=replacing, opening=Notice("allowed"))

    def correct(self, name: str) -> Reply:
        """Do the last command again with `name` in place of whoever was misheard, and the same dice."""
        attempt, order = self.history.waiting or self.history.step.attempt, self.last_order
        slot = order and self._slot_for(order, name)
        if not (attempt and order and slot):
            return self.reply("refused", Declined("nothing_to_correct"))
        rolls = tuple(answer for answer in attempt.answers if isinstance(answer, tuple))
        again = replace(attempt, order=order.with_slot(slot, name), answers=rolls, allowed=False, said="")
        return self._attempt(again, replacing=self._paused is None, opening=Notice("corrected"))

    def correct_roll(self, number: int) -> Reply:
        """Do the last command again with `number` in place of the latest roll that could have shown it."""
        attempt, replacing = self.history.waiting or self.history.step.attempt, self._paused is None
        before = self.history.previous() if replacing else (None, self.history.snapshot)
        if attempt is None or before is None:
            return self.reply("refused", Declined("nothing_to_correct"))
        rolls = [place for place, answer in enumerate(attempt.answers) if isinstance(answer, tuple)]
        mended = [
            replace(attempt, answers=(*attempt.answers[:place], (number,))) for place in reversed(rolls)
        ]
        command = command_for(self.game, attempt.order.action)
        if command and "roll" in slots_of(command) and ("roll" in attempt.order.slots or not mended):
            mended.append(replace(attempt, order=attempt.order.with_slot("roll", number), answers=()))
        if not mended:
            return self.reply("refused", Declined("nothing_to_correct"))

        def fits(one: Attempt) -> bool:
            outcome, _ = self.referee.apply(before[1], one.order, self._given(one, replacing=replacing))
            return not (isinstance(outcome, Paused) and isinstance(outcome.question, RollQueried))

        again = replace(next(filter(fits, mended), mended[0]), said="")
        return self._attempt(again, replacing=replacing, opening=Notice("corrected"))

    def _slot_for(self, order: Order, name: str) -> str | None:
        sides = {fighter.side for fighter in called(self.state, name)}
        present = [slot for slot in ("target", "actor") if slot in order.slots]
        for slot in present:
            if any(fighter.side in sides for fighter in called(self.state, str(order.slots[slot]))):
                return slot
        return next(iter(present), None)

    def lapse(self) -> None:
        """Forget what a stray word could still act on."""
        self._overruled = None
        if self.question and self.question.lapses and not self.is_mid_command:
            self.drop_question()

    def drop_question(self) -> None:
        if self._paused:
            self._paused = None
            self.history.wait_on(None)

    def undo(self) -> Reply:
        order, self._overruled = self.last_order, None
        if self._paused:
            self.drop_question()
            return self.reply("done", Notice("cancelled"), self.prompt())
        if order is None or not self.history.go_back():
            return self.reply("refused", Declined("nothing_to_undo"))
        self.why = self.history.step.why
        self._put_faces_back()
        actor = order.slots.get("actor")
        return self.reply("done", Undone(order.action, str(actor) if actor else None), self.prompt())

    def step_to(self, order: Order, snapshot: Snapshot[Any], *said: events.Event) -> Reply:
        """Make a step of a change that no rule is behind. An open question stays open."""
        waiting, self._overruled = self.history.waiting, None
        narration = self.narrator.narrate(_beats(said), snapshot.state, snapshot.preferences)
        if snapshot != self.history.snapshot:
            add = self.history.add_aside if waiting else self.history.add
            add(Step(attempt=Attempt(order=order), why=self.why), snapshot)
            self._remember_faces()
        return Reply("done", narration, order, events=said)

    def _aside(self, order: Order) -> Reply:
        """Answer a query in mid-question, about the table as it has been told."""
        outcome, _ = self.referee.apply(replace(self.history.snapshot, state=self.state), order, Given())
        if isinstance(outcome, Done):
            again = [self.prompt()] if self.is_for_the_story(order) else []
            return replace(self.reply("done", *outcome.events, *again), order=outcome.order)
        refusal = outcome.refusal if isinstance(outcome, Refused) else Declined("answer_first")
        return replace(self.reply("refused", refusal), order=outcome.order)

    def _given(self, attempt: Attempt, *, replacing: bool = False) -> Given:
        faces = self._faces_before[-1] if replacing and self._faces_before else self.loaded_faces
        return Given(answers=attempt.answers, loaded=faces, allowed=attempt.allowed)

    def _attempt(
        self, attempt: Attempt, *, told: int = 0, replacing: bool = False, opening: events.Event | None = None
    ) -> Reply:
        previous = self.history.previous() if replacing else None
        if replacing and previous is None:
            return self.reply("refused", Declined("nothing_to_correct"))
        base = previous[1] if previous else self.history.snapshot
        outcome, after = self.referee.apply(base, attempt.order, self._given(attempt, replacing=replacing))
        if isinstance(outcome, Refused):
            return self._refused(attempt, outcome, replacing=replacing)
        is_query = self.is_query(attempt.order)
        beats, chronicle = beats_of(outcome.events, told, outcome.state, base.chronicle)
        beats = number_heard(attempt.order, attempt.answers) + beats
        if isinstance(outcome, Paused):
            beats.append(Beat(outcome.question, is_aside=True))
        elif not is_query or self.is_for_the_story(attempt.order):
            beats.append(Beat(self.referee.prompt(after), is_aside=True))
        beats = [Beat(opening, is_aside=True), *beats] if opening else beats
        # Somebody who has left the table in this very command still has to be named.
        gone = tuple(fighter for fighter in base.state.fighters if not outcome.state.find(fighter.name))
        everyone = replace(outcome.state, fighters=outcome.state.fighters + gone)
        narration = self.narrator.narrate(beats, everyone, base.preferences)
        self.why = narration.why or self.why
        rolled = len(outcome.box_faces) > (len(attempt.faces) if told or attempt.answers else 0)
        attempt = replace(attempt, faces=outcome.box_faces, said=f"{attempt.said} {narration.story}".strip())
        after = with_wishes_kept(base, replace(after, chronicle=chronicle))
        self._keep(attempt, outcome, after, replacing=replacing)
        name: OutcomeName = "asked" if self._paused else "done"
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
            self._put_faces_back()
        if isinstance(outcome, Paused):
            self.history.wait_on(attempt, replacing=replacing)
            self._paused = outcome
        elif replacing or after != self.history.snapshot:
            self.history.add(
                self._step(replace(attempt, order=outcome.order), outcome), after, replacing=replacing
            )
            self._paused = None
            self._remember_faces()
            self.loaded_faces = self.loaded_faces[len(outcome.box_faces) :]
        else:
            self.drop_question()

    def _remember_faces(self) -> None:
        if self.loaded_faces or self._faces_before:
            self._faces_before.append(self.loaded_faces)

    def _put_faces_back(self) -> None:
        if self._faces_before:
            self.loaded_faces = self._faces_before.pop()

    def _step(self, attempt: Attempt, done: Done) -> Step:
        ended = [event.result for event in done.events if isinstance(event, events.FightEnded)]
        under_way: FightResult | None = "unfinished" if done.state.phase == "fighting" else None
        monsters = tuple(monster.name for monster in done.state.side("monsters"))
        foes = Wording({}, Facts(events.Returned(monsters), done.state)).phrase("{monsters:a}")
        return Step(
            attempt=attempt,
            events=tuple({"event": event_names(type(event))[0], **asdict(event)} for event in done.events),
            why=self.why,
            foes=foes,
            result=ended[-1] if ended else under_way,
            encounter=done.state.encounter,
        )


def _beats(said: tuple[events.Event, ...]) -> list[Beat]:
    return [
        Beat(one, is_aside=isinstance(one, Question | Invitation | events.Invited | events.NoFightYet))
        for one in said
    ]
