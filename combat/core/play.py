"""One command being carried out: a working copy of the state, its dice, and its questions.

A command that needs an answer stops with `Pause`. It is then run again from the start with the answers so
far, which is safe because it is pure: the same dice fall and the same events happen.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from combat.core.dice import Dice, DiceStream, face_at, faces_called
from combat.core.events import Attacked, BoxTurnBegan, BoxTurnEnded, Event, LoadedFaceSkipped
from combat.core.questions import BOX_ROLLS, PLACES, Answer, Question, RollQueried, RollWanted
from combat.core.refusals import Refusal
from combat.core.state import FIGHT_PHASES, Fighter, Order, RecordT, SheetT, Side, State, other_side
from combat.core.sums import sum_in

ValueT = TypeVar("ValueT")


class Pause(Exception):  # noqa: N818
    def __init__(self, question: Question) -> None:
        self.question = question


class Refuse(Exception):  # noqa: N818
    def __init__(self, refusal: Refusal, *, allowable: bool) -> None:
        self.refusal = refusal
        self.allowable = allowable


@dataclass(frozen=True)
class Given:
    """What the table has supplied towards a command."""

    answers: tuple[Answer, ...] = ()
    loaded: tuple[int, ...] = ()
    """Faces that the box's dice show next."""
    allowed: bool = False
    """The grown-up said "allow it"."""
    unattended: bool = False
    """Nobody is there to ask, as in a forecast: every question takes its fallback or first choice."""


def _changed(value: ValueT, fields: dict[str, Any]) -> ValueT:
    """As `dataclasses.replace`, but quicker: a forecast makes tens of thousands of changes."""
    before = value.__dict__
    if len(after := before | fields) != len(before):
        raise TypeError(f"{type(value).__name__} has no {fields.keys() - before.keys()}")
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", after)
    return copy


class Play(Generic[SheetT, RecordT]):
    def __init__(self, state: State[SheetT, RecordT], order: Order, given: Given) -> None:
        self.order = order
        self.said = order
        """As it came, before its names were settled."""
        self.record = state.record
        self.phase = state.phase
        self.options = state.options
        self.encounter = state.encounter
        self.last_target = state.last_target
        self.aside = state.aside
        self.result = state.result
        self.won = state.won
        self.trophies = state.trophies
        self.stand_ins = state.stand_ins
        self.last_goes = state.last_goes
        self.events: list[Event] = []
        self.box_faces: list[int] = []
        """Every face that the box has rolled. Loading them repeats the command exactly."""
        self.given = given
        self._fighters = {fighter.name: fighter for fighter in state.fighters}
        self._dice = state.dice
        self._answers = iter(given.answers)

    @property
    def state(self) -> State[SheetT, RecordT]:
        return State(
            fighters=tuple(self._fighters.values()),
            record=self.record,
            dice=DiceStream(self._dice.seed, self._dice.rolled + len(self.box_faces)),
            phase=self.phase,
            options=self.options,
            encounter=self.encounter,
            last_target=self.last_target,
            aside=self.aside,
            result=self.result,
            won=self.won,
            trophies=self.trophies,
            stand_ins=self.stand_ins,
            last_goes=self.last_goes,
        )

    @property
    def in_fight(self) -> bool:
        return self.phase in FIGHT_PHASES

    def __getitem__(self, name: str) -> Fighter[SheetT]:
        return self._fighters[name]

    def __contains__(self, name: object) -> bool:
        return name in self._fighters

    @property
    def fighters(self) -> list[Fighter[SheetT]]:
        return list(self._fighters.values())

    def side(self, side: Side) -> list[Fighter[SheetT]]:
        return [fighter for fighter in self._fighters.values() if fighter.side == side]

    def standing(self, side: Side) -> list[Fighter[SheetT]]:
        return [one for one in self._fighters.values() if one.side == side and one.in_play and not one.away]

    def put(self, fighter: Fighter[SheetT]) -> None:
        """Add a fighter, or replace the one of that name."""
        self._fighters[fighter.name] = fighter

    def seat(self, fighters: Iterable[Fighter[SheetT]]) -> None:
        """Replace everybody at the table."""
        self._fighters = {fighter.name: fighter for fighter in fighters}

    def change(self, name: str, /, **fields: Any) -> None:
        self._fighters[name] = _changed(self._fighters[name], fields)

    def change_sheet(self, name: str, /, **fields: Any) -> None:
        self.change(name, sheet=_changed(self._fighters[name].sheet, fields))

    def change_record(self, **fields: Any) -> None:
        self.record = _changed(self.record, fields)

    def foes_of(self, name: str) -> list[Fighter[SheetT]]:
        return self.standing(other_side(self._fighters[name].side))

    def tell(self, event: Event) -> None:
        if self.given.unattended:
            self.events.append(event)
            return
        asks_sums = self.options.sums == "asked"
        if asks_sums and (asked := sum_in(event, self.events)) and self[asked.actor].side == "heroes":
            self.events.append(asked.marked(self._next_answer(asked)))
        self.events.append(event)
        if isinstance(event, Attacked):
            self.note_attacker(event.target, event.actor, hit=event.hit)

    def note_attacker(self, name: str, attacker: str, *, hit: bool = True) -> None:
        before = self._fighters[name].attacker
        if before != attacker and (hit or before is None):
            self.change(name, attacker=attacker)

    @contextmanager
    def box_turn(self) -> Iterator[None]:
        self.tell(BoxTurnBegan())
        yield
        self.tell(BoxTurnEnded())

    def refuse(self, refusal: Refusal) -> NoReturn:
        """Stop and change nothing, whatever the grown-up says."""
        raise Refuse(refusal, allowable=False)

    def object_to(self, refusal: Refusal) -> None:
        """Stop and change nothing, unless the grown-up has said "allow it"."""
        if not self.given.allowed:
            raise Refuse(refusal, allowable=True)

    def box_plays(self, name: str) -> bool:
        fighter = self._fighters[name]
        if fighter.side == "monsters":
            return self.options.monster_turns == "auto"
        return fighter.by_box or (fighter.companion and self.options.companions == "auto")

    def roll(
        self, dice: Dice, by: str | None, purpose: str, *, called: int | None = None, each: bool = False
    ) -> tuple[int, ...]:
        """The faces of `dice`, without its bonus.

        With real dice the table is asked, unless the box plays `by`. `called` is a result that came with
        the command. `each` says that the separate faces matter, so that a total will not do.
        """
        if called is not None or (
            self.options.dice == "table" and not (by is not None and self.box_plays(by))
        ):
            wanted = RollWanted(
                by=by, purpose=purpose, count=dice.count, sides=dice.sides, total_will_do=not each
            )
            numbers = self.ask_numbers(wanted) if called is None else (called,)
            while numbers != BOX_ROLLS:
                if faces := faces_called(numbers, dice, total_will_do=not each):
                    return faces
                numbers = self.ask_numbers(RollQueried(**vars(wanted), misfit=numbers))
        return tuple([self.box_die(dice.sides) for _ in range(dice.count)])

    def box_die(self, sides: int) -> int:
        position = len(self.box_faces)
        loaded = self.given.loaded[position] if position < len(self.given.loaded) else None
        if loaded is not None and loaded <= sides:
            face = loaded
        else:
            face = face_at(self._dice.seed, self._dice.rolled + position, sides)
            if loaded is not None:
                self.tell(LoadedFaceSkipped(loaded, sides))
        self.box_faces.append(face)
        return face

    def ask(self, question: Question) -> str:
        if self.given.unattended:
            return question.fallback or next(iter(question.choices), "")
        while True:
            answer = self._next_answer(question)
            if isinstance(answer, str) and (choice := self._choice_meant(answer, question)) is not None:
                return choice

    def ask_numbers(self, question: Question) -> tuple[int, ...]:
        while True:
            answer = self._next_answer(question)
            if isinstance(answer, tuple):
                return answer

    def _next_answer(self, question: Question) -> Answer:
        answer = next(self._answers, None)
        if answer is None:
            raise Pause(question)
        return answer

    def _choice_meant(self, answer: str, question: Question) -> str | None:
        choices = question.choices
        if not choices or answer in choices or answer == question.fallback:
            return answer
        if PLACES.get(answer, len(choices)) < len(choices):
            return choices[PLACES[answer]]
        if answer == "@it" and self.last_target in choices:
            return self.last_target
        fighters = [self._fighters[choice] for choice in choices if choice in self._fighters]
        return next((fighter.name for fighter in fighters if answer in (fighter.group, fighter.kind)), None)
